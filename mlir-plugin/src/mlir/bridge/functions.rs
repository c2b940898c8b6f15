//! The functions of the bridge, by the C++ file that defines them.

use super::{
    sink::Sink,
    text::Text,
    types::{
        CapturedDiagnostic, CloneRequest, FilePosition, FingerprintRequest, Kernel, Launch,
        LinkEntry, LocateRequest, NamedInteger, NamedSignature, Note, OtherOperation, ParseRequest,
        PassDefinition, RocdlTarget, SourceValue, TranslateRequest, TypeUse,
    },
};
use crate::mlir::handles::{
    Context, GpuModule, KernelTable, LaunchOperation, Location, ObjectAttribute, Operation,
    Signature, TargetAttribute,
};
use std::ffi::c_void;

unsafe extern "C" {
    // Binary.cpp
    pub fn mlirHsacoListSignatures<'c>(module: GpuModule<'c>, sink: Sink<NamedSignature<'c, '_>>);
    pub fn mlirHsacoParseSignature<'c>(context: Context<'c>, text: Text) -> Option<Signature<'c>>;
    pub fn mlirHsacoCreateKernelTable<'c>(
        context: Context<'c>,
        elf: Text,
        functions: *const NamedSignature,
        count: usize,
    ) -> KernelTable<'c>;
    pub fn mlirHsacoCreateObject<'c>(
        target: TargetAttribute<'c>,
        bytes: Text,
        is_bundle: bool,
        table: KernelTable<'c>,
    ) -> ObjectAttribute<'c>;
    pub fn mlirHsacoCreateForeignObject<'c>(
        module: GpuModule<'c>,
        target: TargetAttribute<'c>,
    ) -> Option<ObjectAttribute<'c>>;
    pub fn mlirHsacoReplaceWithBinary<'c>(
        module: GpuModule<'c>,
        objects: *const ObjectAttribute<'c>,
        count: usize,
    ) -> Operation<'c>;

    // Diagnostics.cpp
    pub fn mlirHsacoBeginCapture(context: Context) -> *mut c_void;
    pub fn mlirHsacoEndCapture(capture: *mut c_void, sink: Sink<CapturedDiagnostic>);
    pub fn mlirHsacoEmitDiagnostic(
        location: Location,
        is_error: bool,
        message: Text,
        notes: *const Note,
        note_count: usize,
    );

    // Document.cpp
    pub safe fn mlirHsacoCreateMlirContext() -> Context<'static>;
    pub fn mlirHsacoDestroyMlirContext(context: Context);
    pub fn mlirHsacoSetThreading(context: Context, is_on: bool);
    pub fn mlirHsacoParseMlir(request: *mut ParseRequest);
    pub fn mlirHsacoPrint(operation: Operation, sink: Sink<Text>);

    // Fingerprint.cpp
    pub fn mlirHsacoFingerprint(request: *mut FingerprintRequest);

    // Kernels.cpp
    pub fn mlirHsacoListKernels<'c>(module: GpuModule<'c>, sink: Sink<Kernel<'c>>);
    pub fn mlirHsacoListKernelArguments<'c>(operation: Operation<'c>, sink: Sink<SourceValue<'c>>);

    // Launches.cpp
    pub fn mlirHsacoListLaunches<'c>(root: Operation<'c>, sink: Sink<Launch<'c>>);
    pub fn mlirHsacoAddDynamicLds(launch: LaunchOperation, bytes: u32);

    // Locations.cpp
    pub fn mlirHsacoFindFilePosition(location: Location, sink: Sink<FilePosition>);
    pub fn mlirHsacoNameInLocation(location: Location) -> Text;
    pub fn mlirHsacoListLocations<'c>(root: Operation<'c>, sink: Sink<Location<'c>>);
    pub fn mlirHsacoContextOfLocation<'c>(location: Location<'c>) -> Context<'c>;

    // Operations.cpp
    pub fn mlirHsacoContextOf<'c>(operation: Operation<'c>) -> Context<'c>;
    pub fn mlirHsacoIsOfOurMlir(operation: Operation) -> bool;
    pub safe fn mlirHsacoAddressInMlir() -> *const c_void;
    pub fn mlirHsacoLocationOf<'c>(operation: Operation<'c>) -> Location<'c>;
    pub fn mlirHsacoIsAncestor(operation: Operation, other: Operation) -> bool;
    pub fn mlirHsacoListSymbolPath(operation: Operation, sink: Sink<Text>);
    pub fn mlirHsacoListGpuModules<'c>(root: Operation<'c>, sink: Sink<GpuModule<'c>>);
    pub fn mlirHsacoFirstModuleLike<'c>(module: GpuModule<'c>) -> GpuModule<'c>;
    pub fn mlirHsacoUsesDialect(root: Operation, name: Text) -> bool;
    pub fn mlirHsacoThreadCount(context: Context) -> usize;
    pub fn mlirHsacoListOtherOperations<'c>(root: Operation<'c>, sink: Sink<OtherOperation<'c>>);
    pub fn mlirHsacoListVectorTypes<'c>(root: Operation<'c>, sink: Sink<TypeUse<'c>>);
    pub fn mlirHsacoParallelFor(
        context: Context,
        count: usize,
        task: unsafe extern "C" fn(state: *const c_void, index: usize),
        state: *const c_void,
    );

    // Passes.cpp and PassFlag.cpp
    pub fn mlirHsacoNewPass(definition: PassDefinition) -> *mut c_void;
    pub fn mlirHsacoRegisterPass(definition: PassDefinition) -> bool;
    pub fn mlirHsacoAddPassFlag(name: Text);

    // Rewrite.cpp
    pub fn mlirHsacoCloneIntoModule(request: *mut CloneRequest);
    pub fn mlirHsacoErase(operation: Operation);
    pub fn mlirHsacoSetBytes(operation: Operation, name: Text, bytes: Text);
    pub fn mlirHsacoSetIntegers(
        operation: Operation,
        name: Text,
        integers: *const NamedInteger,
        count: usize,
    );

    // Stock.cpp
    pub fn mlirHsacoLoadLowering(context: Context);
    pub fn mlirHsacoListConvertibleDialects(context: Context, sink: Sink<Text>);

    // Targets.cpp
    pub fn mlirHsacoListTargets<'c>(module: GpuModule<'c>, sink: Sink<TargetAttribute<'c>>);
    pub fn mlirHsacoReadRocdlTarget(target: TargetAttribute, sink: Sink<RocdlTarget>);
    pub fn mlirHsacoListRocdlFlags(target: TargetAttribute, sink: Sink<Text>);
    pub fn mlirHsacoListRocdlLink(target: TargetAttribute, sink: Sink<LinkEntry>);
    pub fn mlirHsacoCreateRocdlTarget<'c>(
        context: Context<'c>,
        target: &RocdlTarget,
    ) -> TargetAttribute<'c>;

    // Translate.cpp
    pub fn mlirHsacoPrepareContext(context: Context);
    pub fn mlirHsacoTranslate(request: *mut TranslateRequest);
    pub fn mlirHsacoLocate(request: *mut LocateRequest);
}
