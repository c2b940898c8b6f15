//! The functions of the bridge that read and change single operations.

use super::{
    sink::Sink,
    text::Text,
    types::{StockRequest, TypeFacts},
};
use crate::mlir::handles::{Attribute, Context, Op, Operation, Type, Value};

unsafe extern "C" {
    // Analysis.cpp
    pub fn mlirHsacoListSymbolUses<'e>(table: Op<'e>, sink: Sink<Op<'e>>) -> bool;
    pub fn mlirHsacoListBlockStarts<'e>(op: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoBlockStartBeside(op: Op) -> Op;
    pub fn mlirHsacoListBlockArguments<'e>(op: Op<'e>, sink: Sink<Value<'e>>);
    pub fn mlirHsacoCountParameters(op: Op) -> usize;
    pub fn mlirHsacoHasUsers(value: Value) -> bool;
    pub fn mlirHsacoListAccesses<'e>(op: Op<'e>, are_writes: bool, sink: Sink<Value<'e>>) -> bool;
    pub fn mlirHsacoFoldResult<'e>(
        value: Value<'e>,
        operands: *const Option<Attribute<'e>>,
    ) -> Option<Attribute<'e>>;
    pub fn mlirHsacoIndexAttribute(ty: Type, value: i64) -> Attribute;
    pub fn mlirHsacoFloatInAttribute(attribute: Attribute, value: &mut f64) -> bool;
    pub fn mlirHsacoListAffineTerms(attribute: Attribute, sink: Sink<i64>);

    // Attributes.cpp
    pub fn mlirHsacoAttributeString(attribute: Attribute) -> Text;
    pub fn mlirHsacoListElements<'c>(attribute: Attribute<'c>, sink: Sink<Attribute<'c>>);
    pub fn mlirHsacoListIntegers(attribute: Attribute, sink: Sink<i64>);
    pub fn mlirHsacoEnumerationCase(attribute: Attribute) -> Text;
    pub fn mlirHsacoRulesOutNan(attribute: Attribute) -> bool;
    pub fn mlirHsacoTypeInAttribute(attribute: Attribute) -> Option<Type>;

    // Flow.cpp
    pub fn mlirHsacoTerminatorBeside(op: Op) -> Op;
    pub fn mlirHsacoListSuccessors<'e>(op: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoListPredecessors<'e>(op: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoBlockOfArgument<'e>(value: Value<'e>, index: &mut usize) -> Option<Op<'e>>;
    pub fn mlirHsacoListIncoming<'e>(value: Value<'e>, sink: Sink<Value<'e>>) -> bool;
    pub fn mlirHsacoHasNoEffects(op: Op) -> bool;
    pub fn mlirHsacoOnlyReads(op: Op, value: Value) -> bool;

    // Inspect.cpp
    pub fn mlirHsacoListNested<'e>(root: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoNameOf<'c>(op: Op) -> Text<'c>;
    pub fn mlirHsacoParentOf(op: Op) -> Option<Op>;
    pub fn mlirHsacoNextOf(op: Op) -> Option<Op>;
    pub fn mlirHsacoShareBlock(op: Op, other: Op) -> bool;
    pub fn mlirHsacoIsInEntryBlock(op: Op) -> bool;
    pub fn mlirHsacoListBody<'e>(op: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoListBodyArguments<'e>(op: Op<'e>, sink: Sink<Value<'e>>);
    pub fn mlirHsacoListAttributions<'e>(op: Op<'e>, are_private: bool, sink: Sink<Value<'e>>);
    pub fn mlirHsacoListOperands<'e>(op: Op<'e>, sink: Sink<Value<'e>>);
    pub fn mlirHsacoListResults<'e>(op: Op<'e>, sink: Sink<Value<'e>>);
    pub fn mlirHsacoListAttributeNames<'e>(op: Op<'e>, sink: Sink<Attribute<'e>>);
    pub fn mlirHsacoAttributeOf<'e>(op: Op<'e>, name: Text) -> Option<Attribute<'e>>;
    pub fn mlirHsacoAttributeText(attribute: Attribute) -> Text;
    pub fn mlirHsacoLookUpSymbol<'e>(user: Op<'e>, name: Text) -> Option<Op<'e>>;
    pub fn mlirHsacoListSymbolUsers<'e>(symbol: Op<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoIndexBitsAt(operation: Operation) -> u32;
    pub fn mlirHsacoTypeOfValue<'c>(value: Value) -> Type<'c>;
    pub fn mlirHsacoDefinitionOf(value: Value) -> Option<Op>;
    pub fn mlirHsacoListUsers<'e>(value: Value<'e>, sink: Sink<Op<'e>>);
    pub fn mlirHsacoConstantOf(value: Value, constant: &mut i64) -> bool;
    pub fn mlirHsacoTypeText(ty: Type) -> Text;
    pub fn mlirHsacoDescribeType(ty: Type) -> TypeFacts;

    // Operations.cpp
    pub fn mlirHsacoHasTranslation(op: Op) -> bool;

    // Signatures.cpp
    pub fn mlirHsacoAddParameter<'e>(
        function: Op<'e>,
        ty: Type,
        like: usize,
        flags: Text,
    ) -> Option<Value<'e>>;
    pub fn mlirHsacoDropParameters(function: Operation, count: usize) -> Operation;
    pub fn mlirHsacoAddOperand(operation: Operation, value: Value);
    pub fn mlirHsacoSetAttribute(operation: Operation, name: Text, text: Text) -> bool;
    pub fn mlirHsacoRemoveAttribute(operation: Operation, name: Text);
    pub fn mlirHsacoCloneAfter(op: Op) -> Op;

    // Splice.cpp
    pub fn mlirHsacoParseType<'c>(context: Context<'c>, text: Text) -> Option<Type<'c>>;
    pub fn mlirHsacoParseSnippet<'c>(context: Context<'c>, text: Text) -> Option<Operation<'c>>;
    pub fn mlirHsacoRepeat<'e>(
        op: Op<'e>,
        operands: *const Value<'e>,
        operand_count: usize,
        groups: *const i32,
        group_count: usize,
        results: *const Type<'e>,
        result_count: usize,
    ) -> Op<'e>;
    pub fn mlirHsacoSplice<'e>(
        place: Op<'e>,
        origin: Op<'e>,
        snippet: Operation,
        inputs: *const Value<'e>,
        input_count: usize,
        outputs: Sink<Value<'e>>,
    ) -> bool;
    pub fn mlirHsacoReplaceUses(old: Value, new: Value);
    pub fn mlirHsacoUnlink(op: Op);
    pub fn mlirHsacoClone(operation: Operation) -> Operation<'static>;
    pub fn mlirHsacoTakeContents(operation: Operation, copy: Operation);

    // Stock.cpp
    pub fn mlirHsacoRunStockPass(request: *mut StockRequest);
    pub fn mlirHsacoApplyStockPatterns(request: *mut StockRequest);
    pub fn mlirHsacoVerifyOperation(request: *mut StockRequest);
}
