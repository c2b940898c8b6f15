//! Questions about an operation that an editor has lent.

use crate::mlir::{
    bridge::{self, Sink, Text, collect},
    handles::{Attribute, Op, Type, Value},
};

impl<'e> Op<'e> {
    pub fn name(self) -> &'e str {
        // SAFETY: the operation is alive, and its name lives as long as the context.
        unsafe { bridge::mlirHsacoNameOf(self) }.into_str()
    }

    pub fn dialect(self) -> &'e str {
        self.name().split('.').next().unwrap_or_default()
    }

    /// Whether its dialect has a translation to LLVM IR.
    pub fn has_translation(self) -> bool {
        // SAFETY: the operation is alive, and this allows for one of no known dialect.
        unsafe { bridge::mlirHsacoHasTranslation(self) }
    }

    pub fn parent(self) -> Option<Self> {
        // SAFETY: the operation is alive, and so is whatever holds it.
        unsafe { bridge::mlirHsacoParentOf(self) }
    }

    /// The operation after it in its block.
    pub fn next(self) -> Option<Self> {
        // SAFETY: the operation is alive, and so is its block, if it has one.
        unsafe { bridge::mlirHsacoNextOf(self) }
    }

    /// Itself, or the operation around it, that is in the same block as `other`.
    pub fn ancestor_beside(self, other: Self) -> Option<Self> {
        // SAFETY: both are alive.
        if unsafe { bridge::mlirHsacoShareBlock(self, other) } {
            return Some(self);
        }
        self.parent()?.ancestor_beside(other)
    }

    /// The function that it is in.
    pub fn function(self) -> Option<Self> {
        let parent = self.parent()?;
        if parent.is_function() {
            return Some(parent);
        }
        parent.function()
    }

    pub fn is_function(self) -> bool {
        matches!(self.name(), "gpu.func" | "func.func" | "llvm.func")
    }

    /// Whether it is a symbol that nothing outside its module can name.
    pub fn is_private(self) -> bool {
        self.string("sym_visibility") == "private"
    }

    pub fn is_in_entry_block(self) -> bool {
        // SAFETY: the operation is alive, and this allows for one that is in no block.
        unsafe { bridge::mlirHsacoIsInEntryBlock(self) }
    }

    /// All operations under it, each after those in its own regions.
    pub fn nested(self) -> Vec<Self> {
        // SAFETY: the walk only reads, and the editor frees nothing while it is borrowed.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListNested(self, sink) };
        collect(query, |&op| op)
    }

    /// The operations in the entry block of its first region.
    pub fn body(self) -> Vec<Self> {
        // SAFETY: this allows for no such block, and the editor frees nothing while it is borrowed.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListBody(self, sink) };
        collect(query, |&op| op)
    }

    /// The arguments of that block.
    pub fn body_arguments(self) -> Vec<Value<'e>> {
        // SAFETY: this allows for no such block, and its arguments live as long as the operation.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListBodyArguments(self, sink) };
        collect(query, |&value| value)
    }

    /// Those of them that are a `gpu.func`'s private buffers, or else its workgroup buffers.
    pub fn attributions(self, are_private: bool) -> Vec<Value<'e>> {
        // SAFETY: this allows for other operations, and the arguments live as long as this one.
        let query =
            |sink: Sink<_>| unsafe { bridge::mlirHsacoListAttributions(self, are_private, sink) };
        collect(query, |&value| value)
    }

    pub fn operands(self) -> Vec<Value<'e>> {
        // SAFETY: this skips the null operands of an operation that has been replaced.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListOperands(self, sink) };
        collect(query, |&value| value)
    }

    pub fn results(self) -> Vec<Value<'e>> {
        // SAFETY: results live as long as their operation.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListResults(self, sink) };
        collect(query, |&value| value)
    }

    pub fn operand(self, index: usize) -> Value<'e> {
        self.operands()[index]
    }

    pub fn result_types(self) -> Vec<Type<'e>> {
        self.results().into_iter().map(Value::ty).collect()
    }

    /// The type of its first result.
    pub fn ty(self) -> Type<'e> {
        self.results()[0].ty()
    }

    /// Those of its operands, and then those of its results.
    pub fn types(self) -> Vec<Type<'e>> {
        let values = self.operands().into_iter().chain(self.results());
        values.map(Value::ty).collect()
    }

    /// Its operands, in the groups that `operandSegmentSizes` states.
    pub fn operand_groups(self) -> Vec<Vec<Value<'e>>> {
        let mut operands = self.operands().into_iter();
        let mut groups = Vec::new();
        for size in self.integers("operandSegmentSizes") {
            groups.push(operands.by_ref().take(size as usize).collect());
        }
        groups
    }

    /// The names of its attributes, as string attributes.
    pub fn attribute_names(self) -> Vec<Attribute<'e>> {
        // SAFETY: the operation is alive, and attributes live as long as the context.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListAttributeNames(self, sink) };
        collect(query, |&name| name)
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'e>> {
        // SAFETY: the operation is alive, and attributes live as long as the context.
        unsafe { bridge::mlirHsacoAttributeOf(self, Text::new(name)) }
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// The numbers in an attribute, or none if it is absent.
    pub fn integers(self, name: &str) -> Vec<i64> {
        self.attribute(name).map_or(Vec::new(), Attribute::integers)
    }

    pub fn integer(self, name: &str) -> Option<i64> {
        self.integers(name).first().copied()
    }

    /// A function's `known_block_size` or `known_grid_size`, which has a prefix outside `gpu.func`.
    pub fn known_sizes(self, name: &str) -> Vec<i64> {
        let attribute = self
            .attribute(name)
            .or_else(|| self.attribute(&format!("gpu.{name}")));
        attribute.map_or(Vec::new(), Attribute::integers)
    }

    /// For each dimension of a transfer, whether it is stated to be in bounds.
    pub fn in_bounds(self) -> Vec<bool> {
        let flags = self
            .attribute("in_bounds")
            .map_or(Vec::new(), Attribute::elements);
        flags.into_iter().map(|it| it.integers() != [0]).collect()
    }

    /// The case of an enumeration attribute, or nothing if it is absent.
    pub fn keyword(self, name: &str) -> &'e str {
        self.attribute(name).map_or("", Attribute::keyword)
    }

    /// The characters of a string attribute, or nothing if it is absent.
    pub fn string(self, name: &str) -> &'e str {
        self.attribute(name).map_or("", Attribute::string)
    }

    /// The value that a function's `passthrough` list gives an LLVM attribute.
    pub fn passed_through(self, name: &str) -> Option<Attribute<'e>> {
        for entry in self.attribute("passthrough")?.elements() {
            if let [key, value] = entry.elements()[..]
                && key.string() == name
            {
                return Some(value);
            }
        }
        None
    }

    /// The operations that name this symbol.
    pub fn symbol_users(self) -> Vec<Self> {
        // SAFETY: this only reads, and the editor frees nothing while it is borrowed.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListSymbolUsers(self, sink) };
        collect(query, |&op| op)
    }

    /// What a symbol means here.
    pub fn look_up(self, symbol: &str) -> Option<Self> {
        // SAFETY: this only reads, and the editor frees nothing while it is borrowed.
        unsafe { bridge::mlirHsacoLookUpSymbol(self, Text::new(symbol)) }
    }

    /// The type that `text` spells, which must be one.
    pub fn parse_type(self, text: &str) -> Type<'e> {
        let context = self.operation().context();
        // SAFETY: the parser takes any text, and the editor is the context's only user.
        let parsed = unsafe { bridge::mlirHsacoParseType(context, Text::new(text)) };
        parsed.unwrap_or_else(|| panic!("'{text}' is not a type"))
    }
}
