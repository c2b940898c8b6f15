//! Whatever a hook does in safe Rust ends in a code object or an error, and never in a crash.

mod common;

use common::{At, adder, compile_with, uncached};
use fastrand::Rng;
use mlir_hsaco_core::{
    Compiler, Diagnostic, Job, Result,
    internal::catch_panic,
    llvm::{BinaryOp, Builder, Function, Instruction, Module, Type, Value},
};
use std::{
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering},
};

/// Something of each class of value that a handle can reach.
const IR: &str = r#"
%pair = type { i32, <2 x float> }
@table = addrspace(1) global [2 x ptr] [ptr @helper, ptr null]
@tile = internal addrspace(3) global [8 x i32] poison
define internal float @helper(float %x, %pair %p) {
  %v = extractvalue %pair %p, 1
  %e = extractelement <2 x float> %v, i32 0
  %r = call float @llvm.fma.f32(float %x, float %e, float 1.0)
  ret float %r
}
define amdgpu_kernel void @kernel(ptr %out, i32 %n, %pair %p) {
entry:
  %slot = alloca i32, addrspace(5)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 %id, ptr addrspace(5) %slot
  switch i32 %n, label %loop [ i32 0, label %done ]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %f = sitofp i32 %i to float
  %h = call float @helper(float %f, %pair %p)
  %field = getelementptr %pair, ptr %out, i32 %i, i32 1
  store float %h, ptr %field
  %next = call i32 asm "v_add_u32 $0, 1, $1", "=v,v"(i32 %i)
  store i32 %next, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i32 1)
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
"#;

const NAMES: [&str; 9] = [
    "fresh",
    "",
    "helper",
    "table",
    "llvm.nothing",
    "llvm.sqrt.f32",
    "llvm.amdgcn.workitem.id.y",
    "llvm.experimental.gc.relocate.p0",
    "llvm.memcpy.p0.p0.i32",
];
const METADATA: [&str; 10] = [
    "range",
    "invariant.load",
    "fpmath",
    "own",
    "DIAssignID",
    "dbg",
    "tbaa",
    "llvm.loop",
    "prof",
    "alias.scope",
];

/// Keeps every handle that it has met, erased or not.
struct Driver<'m> {
    module: &'m Module,
    random: Rng,
    values: Vec<Value<'m>>,
    builders: Vec<Builder<'m>>,
}

impl<'m> Driver<'m> {
    fn new(module: &'m Module, seed: u64) -> Self {
        let mut values: Vec<Value> = module.variables().map(Value::from).collect();
        for instruction in module.instructions() {
            values.push(instruction.into());
            values.extend(instruction.operands());
        }
        Self {
            module,
            random: Rng::with_seed(seed),
            values,
            builders: Vec::new(),
        }
    }

    fn pick<T>(&mut self, convert: impl Fn(Value<'m>) -> Option<T>) -> T {
        let fitting: Vec<_> = self.values.iter().filter_map(|&it| convert(it)).collect();
        self.random.choice(fitting).expect("there is no such value")
    }

    fn value(&mut self) -> Value<'m> {
        self.pick(Some)
    }

    /// Mostly one of that type, so that many steps get past the first check.
    fn value_like(&mut self, ty: Type<'m>) -> Value<'m> {
        let is_free = self.random.u8(..8) == 0;
        self.pick(|value| (is_free || value.ty() == ty).then_some(value))
    }

    fn instruction(&mut self) -> Instruction<'m> {
        self.pick(Value::as_instruction)
    }

    fn function(&mut self) -> Function<'m> {
        self.pick(Value::as_function)
    }

    fn ty(&mut self) -> Type<'m> {
        match self.random.u8(..8) {
            0 => self.function().value_type(),
            1 => self
                .module
                .pointer_type(self.random.u32(..) >> self.random.u32(..32)),
            2 => self.module.integer_type(self.random.u32(..70)),
            _ => self.value().ty(),
        }
    }

    fn builder(&mut self) -> usize {
        let builder = Builder::before(self.instruction());
        self.builders.push(builder);
        self.random.usize(..self.builders.len())
    }

    fn step(&mut self) {
        let made = match self.random.u8(..9) {
            0 => return self.instruction().erase(),
            1 => {
                let (user, index) = (self.instruction(), self.random.usize(..4));
                let ty = user.operands().nth(index).unwrap_or(*user).ty();
                return user.set_operand(index, self.value_like(ty));
            }
            2 => {
                let old = self.value();
                return old.replace_uses_with(self.value_like(old.ty()));
            }
            3 => {
                let constants: Vec<_> = (0..self.random.u8(..3)).map(|_| self.value()).collect();
                let kind = self.random.choice(METADATA).unwrap();
                return self.instruction().set_metadata(kind, &constants);
            }
            4 => {
                let parameters: Vec<_> = (0..self.random.u8(..4)).map(|_| self.ty()).collect();
                let name = self.random.choice(NAMES).unwrap();
                self.module
                    .declare_function(name, self.ty(), &parameters)
                    .into()
            }
            5 => {
                let (callee, builder) = (self.function(), self.builder());
                let arguments: Vec<_> = callee
                    .parameters()
                    .map(|it| self.value_like(it.ty()))
                    .collect();
                self.builders[builder].call(callee, &arguments).into()
            }
            6 => {
                let (left, builder) = (self.value(), self.builder());
                let right = self.value_like(left.ty());
                self.builders[builder].binary(BinaryOp::Add, left, right)
            }
            7 if self.random.bool() => self.ty().integer(self.random.u64(..)),
            7 => self.ty().float(self.random.f64()),
            _ => self.inspect(),
        };
        self.values.push(made);
    }

    fn inspect(&mut self) -> Value<'m> {
        let value = self.value();
        black_box((
            value.to_string(),
            value.name(),
            value.ty().to_string(),
            value.ty().scalar(),
        ));
        black_box((
            value.as_integer(),
            value.as_float(),
            self.module.to_string(),
        ));
        if let Some(instruction) = value.as_instruction() {
            black_box((
                instruction.opcode(),
                instruction.next(),
                instruction.callee(),
            ));
        }
        black_box(Diagnostic::warning("here").at(value));
        let neighbours: Vec<_> = value.operands().chain(value.users()).collect();
        self.random.choice(neighbours).unwrap_or(value)
    }
}

#[test]
fn random_edits_never_crash() {
    static REFUSED_STEPS: AtomicUsize = AtomicUsize::new(0);
    let cases = std::env::var("SAFE_API_CASES").map_or(600, |it| it.parse().unwrap());
    let mut compiled = 0;
    for seed in 0..cases {
        let edit = move |job: &mut Job| {
            let mut driver = Driver::new(job.module(), seed);
            for _ in 0..driver.random.u8(1..12) {
                let step = || {
                    driver.step();
                    Ok(())
                };
                REFUSED_STEPS.fetch_add(catch_panic(step).is_err().into(), Ordering::Relaxed);
            }
            Ok(())
        };
        let hook = ["before_link", "optimize_llvm"][seed as usize % 2];
        let compiler = Compiler::with_hooks(uncached().with_opt_level(0), At(hook, edit));
        match compiler.compile_llvm("test", IR.as_bytes()) {
            Ok(_) => compiled += 1,
            // The guard hides a crash, and the verifier is the first to walk what was edited.
            Err(error) => assert!(
                !error.to_string().contains("IR: LLVM crashed"),
                "seed {seed}: {error}"
            ),
        }
    }
    assert!(
        (cases / 10..cases * 9 / 10).contains(&compiled),
        "{compiled}"
    );
    assert!(REFUSED_STEPS.load(Ordering::Relaxed) as u64 > cases);
}

fn sum(module: &Module) -> Instruction<'_> {
    module
        .instructions()
        .find(|it| it.opcode() == "fadd")
        .unwrap()
}

#[test]
fn what_llvm_cannot_take_is_refused_at_once() {
    type Mistake = fn(&Module);
    let mistakes: [(Mistake, &str); 5] = [
        (
            |module| _ = module.declare_function("f", module.void_type(), &[module.void_type()]),
            "cannot take [void]",
        ),
        (
            |module| _ = module.declare_function("llvm.sqrt.f32", module.f32_type(), &[]),
            "no intrinsic 'llvm.sqrt.f32'",
        ),
        (
            |module| sum(module).set_metadata("DIAssignID", &[]),
            "no list of constants",
        ),
        (
            |module| {
                let other =
                    module.declare_function("other", module.void_type(), &[module.f32_type()]);
                sum(module).set_operand(0, other.parameters().next().unwrap());
            },
            "a value of 'other' cannot be used in 'add'",
        ),
        (
            |module| {
                let (sum, load) = (sum(module), sum(module).operands().next().unwrap());
                load.as_instruction().unwrap().erase();
                sum.set_operand(0, load);
            },
            "was erased",
        ),
    ];
    for (mistake, cause) in mistakes {
        let hook = move |job: &mut Job| -> Result<()> {
            mistake(job.module());
            Ok(())
        };
        let error = compile_with(hook).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_declared_intrinsic_has_its_attributes() {
    let hook = |job: &mut Job| {
        let (module, sum) = (job.module(), sum(job.module()));
        let exp2 = module.declare_function("llvm.amdgcn.exp2.f32", sum.ty(), &[sum.ty()]);
        assert!(module.to_string().contains("speculatable"));
        let operand = sum.operands().next().unwrap();
        sum.set_operand(0, Builder::before(sum).call(exp2, &[operand]));
        job.run_default_pipeline()
    };
    let plain = common::compile(uncached(), &adder(1)).unwrap();
    assert_ne!(compile_with(hook).unwrap().bytes(), plain.bytes());
}
