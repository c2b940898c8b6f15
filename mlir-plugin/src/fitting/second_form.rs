//! A copy of a kernel whose shapes are known only at run time, with 32-bit addressing and `noalias`.
//! Before each launch, the host tests whether that copy may be used.

use super::{
    Fitting, aliasing, descriptors, ids,
    signature::{Argument, Part, Signature},
};
use crate::{
    analysis::{KernelEffects, axis_of},
    lowering::{Snippet, Val},
    mlir::{Op, Type, TypeKind, Value},
};

/// Every index, and every buffer's extent in bytes, is below this.
const LIMIT: i64 = 1 << 31;

pub struct SecondForm<'e> {
    pub kernel: Op<'e>,
    pub signature: Signature<'e>,
    /// The places of the arguments through which it reaches memory.
    buffers: Vec<usize>,
    /// The pairs of them that must not overlap.
    apart: Vec<(usize, usize)>,
}

impl<'e> SecondForm<'e> {
    /// The kernel must still have its old arguments. `first` has its new ones.
    pub fn new(
        fitting: &Fitting<'e, '_>,
        effects: &KernelEffects<'e>,
        arguments: &[Argument<'e>],
        first: &Signature<'e>,
    ) -> Option<Self> {
        let buffers = aliasing::buffers(fitting, effects);
        let can_measure = |&it: &usize| {
            let ty = arguments[it].ty();
            descriptors::can_take_apart(fitting, ty) && element_bytes(ty).is_some()
        };
        let has_run_time_shape = first
            .parts
            .iter()
            .any(|(_, part)| matches!(part, Part::Field(_)));
        if !has_run_time_shape || effects.is_opaque() || !buffers.iter().all(can_measure) {
            return None;
        }

        let (mut narrow, mut apart) = (arguments.to_vec(), Vec::new());
        if stays_within_views(fitting) {
            for &index in &buffers {
                narrow[index].is_distinct =
                    aliasing::may_be_distinct(effects, narrow[index].is_written);
            }
        }
        for (place, &one) in buffers.iter().enumerate() {
            for &other in &buffers[..place] {
                let is_proved = arguments[one].is_distinct || arguments[other].is_distinct;
                let (a, b) = (&narrow[one], &narrow[other]);
                if !is_proved && (a.is_distinct || b.is_distinct) && (a.is_written || b.is_written)
                {
                    apart.push((one, other));
                }
            }
        }

        let kernel = copy_kernel(fitting);
        let signature = Signature::new(fitting, kernel, &narrow, true);
        let parameters = kernel.parameters();
        let measured: Vec<_> = buffers.iter().map(|&it| parameters[it]).collect();
        for op in kernel.nested() {
            if op.name() == "gpu.block_id" {
                ids::limit(fitting, op, most_groups(fitting, axis_of(op)));
            } else if !fitting.options.check_bounds() {
                narrow_access(fitting, op, &measured);
            }
        }
        signature.apply(fitting);
        Some(Self {
            kernel,
            signature,
            buffers,
            apart,
        })
    }

    /// Whether the launch of this number may use it.
    pub fn test(&self, s: &Snippet<'e>, fitting: &Fitting<'e, '_>, number: usize) -> Val<'e> {
        let (launch, mut tests) = (&fitting.launches[number], Vec::new());
        for (axis, size) in launch.grid.into_iter().enumerate() {
            let size = s.cast("index_castui", s.input(size), "index");
            tests.push(s.compare("ule", size, most_groups(fitting, axis)));
        }
        let mut small = Vec::new();
        for &part in self
            .signature
            .parts
            .iter()
            .filter(|&&it| self.signature.is_index(it))
        {
            small.push(self.signature.value_of(s, number, part));
        }
        let mut spans = vec![None; launch.arguments.len()];
        for &index in &self.buffers {
            spans[index] = Some(span(s, s.input(launch.arguments[index]), &mut small));
        }
        tests.extend(small.into_iter().map(|it| s.compare("ult", it, LIMIT)));
        for &(one, other) in &self.apart {
            let [one, other] = [one, other].map(|it| spans[it].expect("it is a buffer"));
            let is_before =
                |first: [Val<'e>; 2], second: [Val<'e>; 2]| s.compare("ule", first[1], second[0]);
            tests.push(s.arith("ori", is_before(one, other), is_before(other, one)));
        }
        let all = tests
            .into_iter()
            .reduce(|all, test| s.arith("andi", all, test));
        all.expect("the grid is tested")
    }
}

fn most_groups(fitting: &Fitting, axis: usize) -> i64 {
    (LIMIT - 1) / ids::group_sizes(fitting)[axis].unwrap_or(ids::MAX_GROUP)
}

fn element_bytes(memref: Type) -> Option<i64> {
    let element = memref.element();
    let lanes: i64 = element.shape().iter().product();
    let bits = match element.scalar().kind() {
        TypeKind::Index => 64,
        _ => i64::from(element.scalar().bits()),
    };
    let is_whole = |it: i64| it.count_ones() == 1;
    (bits >= 8 && is_whole(bits) && is_whole(lanes)).then_some(lanes * bits / 8)
}

/// Whether all that it reaches through an argument is among that argument's own elements.
fn stays_within_views(fitting: &Fitting) -> bool {
    let operations = fitting.analyses.symbols.operations_from(fitting.kernel);
    !operations.iter().any(|op| {
        let rebases = matches!(
            op.name(),
            "memref.reinterpret_cast" | "memref.extract_strided_metadata"
        );
        rebases || op.dialect() == "amdgpu" && op.types().iter().any(|it| it.is_memref())
    })
}

fn copy_kernel<'e>(fitting: &Fitting<'e, '_>) -> Op<'e> {
    let mut name = format!("{}_i32", fitting.kernel.string("sym_name"));
    while fitting.kernel.look_up(&name).is_some() {
        name.push('_');
    }
    let editor = fitting.lowering.editor();
    let copy = editor.copy(fitting.kernel);
    editor.set_string(copy, "sym_name", &name);
    copy
}

/// The addresses at which a memref's elements start and end. They are right if all that this adds to
/// `small` is below the limit, for then nothing has overflowed.
fn span<'e>(s: &Snippet<'e>, memref: Val<'e>, small: &mut Vec<Val<'e>>) -> [Val<'e>; 2] {
    let (layout, bytes) = (
        s.metadata(memref),
        element_bytes(memref.ty).expect("it was checked"),
    );
    let mut end = s.arith("addi", layout.offset, 1);
    for (size, stride) in layout.sizes.into_iter().zip(layout.strides) {
        let reach = s.arith(
            "muli",
            s.arith("subi", s.arith("maxui", size, 1), 1),
            stride,
        );
        small.extend([size, stride, reach]);
        end = s.arith("addi", end, reach);
    }
    let [start, end] = [layout.offset, end].map(|it| s.arith("muli", it, bytes));
    small.extend([layout.offset, end]);
    let text = format!(
        "memref.extract_aligned_pointer_as_index {memref} : {} -> index",
        memref.ty
    );
    let base = s.emit(s.ty("index"), text);
    [start, end].map(|it| s.arith("addi", base, it))
}

/// Makes a load or a store compute its offset in 32 bits, if it is within one of `measured`.
fn narrow_access<'e>(fitting: &Fitting<'e, '_>, op: Op<'e>, measured: &[Value<'e>]) {
    let place = match op.name() {
        "memref.load" | "vector.load" => 0,
        "memref.store" | "vector.store" => 1,
        _ => return,
    };
    let memref = op.operand(place);
    let mut buffer = memref;
    while buffer.is_defined_by("memref.subview") || buffer.is_defined_by("memref.cast") {
        buffer = buffer.definition().expect("it is a view").operand(0);
    }
    let (ty, is_vector) = (memref.ty(), op.dialect() == "vector");
    let has_rows = op.types().iter().any(|it| it.is_vector() && it.rank() > 1);
    let is_plain = !ty.element().is_vector() && !has_rows && ty.rank() > 0;
    let (true, true, Some(bytes)) = (measured.contains(&buffer), is_plain, element_bytes(ty))
    else {
        return;
    };

    let results = fitting.lowering.insert(op, |s| {
        let operands = s.operands();
        let layout = s.metadata(operands[place]);
        // The host has tested the argument's strides. A view's may be negative.
        let flags = if buffer == memref {
            "overflow<nsw, nuw>"
        } else {
            ""
        };
        let word = |value| s.cast("index_cast", value, "i32");
        let exact =
            |name, a: Val<'e>, b| s.emit(a.ty, format!("arith.{name} {a}, {b} {flags} : i32"));
        let mut offset = word(layout.offset);
        for (&index, stride) in operands[place + 1..].iter().zip(layout.strides) {
            offset = exact("addi", offset, exact("muli", word(index), word(stride)));
        }
        let offset = s.resize(exact("muli", offset, s.integer(offset.ty, bytes)), 64);

        let base = descriptors::pointer_of(s, operands[place], fitting.index_bits);
        let pointer = base.ty;
        let step =
            format!("llvm.getelementptr {base}[{offset}] : ({pointer}, i64) -> {pointer}, i8");
        let view = s.memref_like(ty, if is_vector { "?x" } else { "" }, "");
        let element = Some(s.emit(pointer, step));
        let mut new = operands[..place].to_vec();
        new.push(descriptors::assemble(
            s,
            view,
            fitting.index_bits,
            element,
            |_| None,
        ));
        new.extend(is_vector.then(|| s.index(0)));
        s.repeat(op, &new, &op.result_types())
    });
    fitting.lowering.editor().replace(op, &results);
}
