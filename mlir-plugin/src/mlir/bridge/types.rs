//! The structs that cross the bridge.

use super::{sink::Sink, text::Text};
use crate::mlir::handles::{
    Attribute, Context, GpuModule, LaunchOperation, Location, Operation, Signature, Type,
};
use mlir_hsaco_core::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use std::ffi::{c_int, c_void};

// Answers to queries.

#[repr(C)]
pub struct CapturedDiagnostic<'c, 'a> {
    pub location: Location<'c>,
    pub message: Text<'a>,
    pub is_error: bool,
}

#[repr(C)]
pub struct FilePosition<'a> {
    pub file: Text<'a>,
    pub line: u32,
    pub column: u32,
}

#[repr(C)]
pub struct OtherOperation<'c> {
    pub name: Text<'c>,
    pub first_use: Location<'c>,
    pub has_translation: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TypeUse<'c> {
    pub ty: Type<'c>,
    pub location: Location<'c>,
}

/// The parameters of a `#rocdl.target`, apart from its two lists.
#[repr(C)]
pub struct RocdlTarget<'a> {
    pub opt_level: c_int,
    pub triple: Text<'a>,
    pub chip: Text<'a>,
    pub features: Text<'a>,
    pub abi: Text<'a>,
}

/// One of a `#rocdl.target`'s `link` list, which may also hold resources.
#[repr(C)]
pub struct LinkEntry<'a> {
    pub is_path: bool,
    pub path: Text<'a>,
}

#[repr(C)]
pub struct Sizes {
    pub x: i64,
    pub y: i64,
    pub z: i64,
}

/// A size that does not fold to a constant is `DYNAMIC`.
#[repr(C)]
pub struct Launch<'c> {
    pub operation: LaunchOperation<'c>,
    pub module: GpuModule<'c>,
    pub function: Option<Operation<'c>>,
    pub kernel: Text<'c>,
    pub grid: Sizes,
    pub block: Sizes,
    pub dynamic_lds_bytes: i64,
    pub misses_by_value: bool,
    pub by_value_index: usize,
    pub misplaced: Option<Type<'c>>,
}

/// An argument of a block, or a result of an operation.
#[repr(C)]
pub struct SourceValue<'c> {
    pub location: Location<'c>,
    pub ty: Type<'c>,
    pub is_result: bool,
    pub number: usize,
    /// The name of the operation that has the result or the block.
    pub owner: Text<'c>,
}

#[repr(C)]
pub struct Kernel<'c> {
    pub operation: Operation<'c>,
    pub name: Text<'c>,
    pub is_lowered: bool,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(dead_code, reason = "the bridge makes them")]
pub enum TypeKind {
    Integer,
    Index,
    Float,
    Complex,
    Vector,
    ScalableVector,
    MemRef,
    UnrankedMemRef,
    Other,
}

#[repr(C)]
pub struct TypeFacts<'c> {
    pub kind: TypeKind,
    /// Of an integer or a float.
    pub bits: u32,
    pub element: Option<Type<'c>>,
    pub rank: usize,
    pub shape: *const i64,
    /// A memref's strides and then its offset, or null if it has none.
    pub layout: *const i64,
    pub has_identity_layout: bool,
    pub memory_space: Option<Attribute<'c>>,
}

// Arguments. A request is the one argument of a guarded call, and its last field is the result.

#[repr(C)]
pub struct Note<'a> {
    pub position: FilePosition<'a>,
    pub message: Text<'a>,
}

#[repr(C)]
pub struct NamedInteger<'a> {
    pub name: Text<'a>,
    pub value: u32,
}

impl<'a> NamedInteger<'a> {
    pub fn list(entries: &[(&'a str, u32)]) -> Vec<Self> {
        let named = |&(name, value): &(&'a str, u32)| Self {
            name: Text::new(name),
            value,
        };
        entries.iter().map(named).collect()
    }
}

#[repr(C)]
pub struct ParseRequest<'c, 'a> {
    pub context: Context<'c>,
    pub name: Text<'a>,
    pub bytes: Text<'a>,
    pub allows_unregistered: bool,
    pub root: Option<Operation<'c>>,
}

#[repr(C)]
pub struct CloneRequest<'c> {
    pub module: GpuModule<'c>,
    pub holder: Option<Operation<'static>>,
}

/// One of MLIR's passes with its options, or one set of its patterns.
#[repr(C)]
pub struct StockRequest<'a> {
    pub operation: Operation<'a>,
    pub name: Text<'a>,
    pub options: Text<'a>,
    pub succeeded: bool,
}

#[repr(C)]
pub struct TranslateRequest<'c, 'a> {
    pub module: GpuModule<'c>,
    pub launch_sizes: *const NamedInteger<'a>,
    pub launch_size_count: usize,
    pub adds_line_tables: bool,
    pub llvm_context: LLVMContextRef,
    pub llvm_module: LLVMModuleRef,
}

#[repr(C)]
pub struct FingerprintRequest<'c, 'a> {
    pub module: GpuModule<'c>,
    /// Those whose operations, types and attributes may be in it.
    pub dialects: *const Text<'a>,
    pub dialect_count: usize,
    pub hides_kernel_names: bool,
    /// Each operation's file, line and column.
    pub includes_positions: bool,
    /// Room for 32 bytes.
    pub digest: *mut u8,
    /// Whether the digest stands for all of the module.
    pub is_complete: bool,
}

#[repr(C)]
pub struct NamedSignature<'c, 'a> {
    pub name: Text<'a>,
    pub signature: Signature<'c>,
}

#[repr(C)]
pub struct LocateRequest<'c, 'a> {
    pub module: GpuModule<'c>,
    pub places: *mut Place<'c, 'a>,
    pub place_count: usize,
}

#[repr(C)]
pub struct Place<'c, 'a> {
    pub symbol: Text<'a>,
    /// Without one, the request is for the symbol itself.
    pub has_instruction: bool,
    pub instruction: usize,
    pub location: Option<Location<'c>>,
}

// Passes.

#[repr(C)]
pub enum OptionKind {
    Flag,
    Value,
    List,
}

/// MLIR keeps the two texts.
#[repr(C)]
pub struct OptionDeclaration {
    pub name: Text<'static>,
    pub help: Text<'static>,
    pub kind: OptionKind,
}

#[repr(C)]
pub struct OptionSetting<'a> {
    pub name: Text<'a>,
    pub value: Text<'a>,
}

/// What `--mlir-pass-statistics` shows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PassStatistics {
    pub cache_hits: u64,
    pub cache_misses: u64,
    pub milliseconds_saved: u64,
}

/// A pass's state in Rust.
pub type PassState = *const c_void;

/// A pass's state, and the functions on it.
#[repr(C)]
pub struct PassDefinition {
    pub state: PassState,
    pub name: Text<'static>,
    pub anchor: Text<'static>,
    pub description: Text<'static>,
    /// Whether it needs the dialects and the conversions of the lowering.
    pub lowers: bool,
    pub list_options: unsafe extern "C" fn(PassState, Sink<OptionDeclaration>),
    pub list_settings: unsafe extern "C" fn(PassState, Sink<OptionSetting>),
    /// Returns a new state, for the same functions.
    pub configure: unsafe extern "C" fn(PassState, *const OptionSetting, usize) -> PassState,
    pub run: unsafe extern "C" fn(PassState, Operation<'static>, &mut PassStatistics) -> bool,
    pub release: unsafe extern "C" fn(PassState),
}
