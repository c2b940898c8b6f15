//! What a fitted kernel takes, and how it makes its old arguments from that.

use super::{Fitting, descriptors};
use crate::{
    analysis::Field,
    compile::ArgumentSource,
    lowering::{Snippet, Val},
    mlir::{Attribute, Op, Type, TypeKind, Value},
};
use std::collections::HashMap;

/// What the launches show of one of the kernel's arguments.
#[derive(Clone)]
pub struct Argument<'e> {
    /// By each launch.
    pub passed: Vec<Value<'e>>,
    /// For a scalar.
    pub constant: Option<Attribute<'e>>,
    /// The constants in a memref's descriptor.
    pub fields: HashMap<Field, i64>,
    pub is_distinct: bool,
    pub is_written: bool,
    /// For an argument that fitting has added.
    pub purpose: Option<String>,
}

impl<'e> Argument<'e> {
    pub fn new(passed: Vec<Value<'e>>) -> Self {
        Self {
            passed,
            constant: None,
            fields: HashMap::new(),
            is_distinct: false,
            is_written: true,
            purpose: None,
        }
    }

    pub fn ty(&self) -> Type<'e> {
        self.passed[0].ty()
    }

    /// All but those that its type states.
    pub fn forget_constants(&mut self) {
        let ty = self.ty();
        self.constant = None;
        self.fields.retain(|field, _| field.in_type(ty).is_some());
    }

    /// Whether the launches say more of it than its type does.
    pub fn has_launch_constants(&self) -> bool {
        let mut fields = self.fields.keys();
        self.constant.is_some() || fields.any(|field| field.in_type(self.ty()).is_none())
    }
}

/// What is passed of an argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Pointer,
    Field(Field),
}

pub struct Signature<'e> {
    kernel: Op<'e>,
    arguments: Vec<Argument<'e>>,
    /// The new arguments: each is a part of an old one.
    pub parts: Vec<(usize, Part)>,
    /// Whether each index is passed in 32 bits.
    is_narrow: bool,
    index_bits: u32,
}

impl<'e> Signature<'e> {
    pub fn new(
        fitting: &Fitting<'e, '_>,
        kernel: Op<'e>,
        arguments: &[Argument<'e>],
        is_narrow: bool,
    ) -> Self {
        let mut parts = Vec::new();
        for (index, (parameter, argument)) in
            kernel.parameters().into_iter().zip(arguments).enumerate()
        {
            if descriptors::can_take_apart(fitting, parameter.ty()) {
                let mut read = descriptors::parts_read(parameter, fitting.options.check_bounds());
                read.retain(
                    |it| !matches!(it, Part::Field(field) if argument.fields.contains_key(field)),
                );
                parts.extend(read.into_iter().map(|part| (index, part)));
            } else if parameter.ty().is_memref()
                || parameter.has_users() && argument.constant.is_none()
            {
                parts.push((index, Part::Whole));
            }
        }
        // Only the leading arguments are preloaded, and every access needs a pointer.
        parts.sort_by_key(|&(_, part)| part != Part::Pointer);
        Self {
            kernel,
            arguments: arguments.to_vec(),
            parts,
            is_narrow,
            index_bits: fitting.index_bits,
        }
    }

    /// Whether it is an `index` in the old kernel.
    pub fn is_index(&self, (index, part): (usize, Part)) -> bool {
        match part {
            Part::Whole => self.arguments[index].ty().kind() == TypeKind::Index,
            Part::Pointer => false,
            Part::Field(_) => true,
        }
    }

    fn type_of(&self, (index, part): (usize, Part)) -> Type<'e> {
        let old = self.arguments[index].ty();
        match part {
            _ if self.is_narrow && self.is_index((index, part)) => self.kernel.parse_type("i32"),
            Part::Whole => old,
            Part::Pointer => descriptors::pointer_type(self.kernel, old),
            Part::Field(_) => self.kernel.parse_type("index"),
        }
    }

    /// Gives the kernel its new arguments.
    pub fn apply(&self, fitting: &Fitting<'e, '_>) {
        let (lowering, kernel) = (fitting.lowering, self.kernel);
        let (editor, old) = (lowering.editor(), kernel.parameters());
        let mut new = Vec::new();
        for &(index, part) in &self.parts {
            let (argument, mut flags) = (&self.arguments[index], Vec::new());
            if part == Part::Pointer && argument.is_distinct {
                flags.push("llvm.noalias");
                flags.extend((!argument.is_written).then_some("llvm.readonly"));
            }
            let like = (!matches!(part, Part::Field(_))).then_some(index);
            new.push(editor.add_parameter(kernel, self.type_of((index, part)), like, &flags));
        }

        let used: Vec<_> = (0..old.len()).filter(|&it| old[it].has_users()).collect();
        let rebuilt = lowering.insert(kernel.first_operation(), |s| {
            let new = s.inputs(&new);
            used.iter().map(|&it| self.rebuild(s, it, &new)).collect()
        });
        for (index, value) in used.into_iter().zip(rebuilt) {
            editor.replace_uses(old[index], value);
        }
        editor.drop_parameters(kernel, old.len());
    }

    fn rebuild(&self, s: &Snippet<'e>, index: usize, new: &[Val<'e>]) -> Val<'e> {
        let (argument, ty) = (&self.arguments[index], self.arguments[index].ty());
        let passed = |part| {
            let value = new[self.parts.iter().position(|&it| it == (index, part))?];
            let widens = self.is_index((index, part));
            Some(if widens {
                s.cast("index_castui", value, "index")
            } else {
                value
            })
        };
        if let Some(constant) = argument.constant {
            return s.constant_like(constant, ty);
        }
        passed(Part::Whole).unwrap_or_else(|| {
            let field = |field| match argument.fields.get(&field) {
                // This saves a cast.
                Some(&number) if self.index_bits == 64 => Some(s.integer(s.ty("i64"), number)),
                Some(&number) => Some(s.index(number)),
                None => passed(Part::Field(field)),
            };
            descriptors::assemble(s, ty, self.index_bits, passed(Part::Pointer), field)
        })
    }

    /// What the launch of this number passes, before any narrowing.
    pub fn value_of(
        &self,
        s: &Snippet<'e>,
        launch: usize,
        (index, part): (usize, Part),
    ) -> Val<'e> {
        let whole = s.input(self.arguments[index].passed[launch]);
        match part {
            Part::Whole => whole,
            Part::Pointer => descriptors::pointer_of(s, whole, s.index_bits),
            Part::Field(field) => descriptors::field_of(s, whole, field),
        }
    }

    pub fn operands(&self, s: &Snippet<'e>, launch: usize) -> Vec<Val<'e>> {
        let mut operands = Vec::new();
        for &part in &self.parts {
            let value = self.value_of(s, launch, part);
            let narrows = self.is_narrow && self.is_index(part);
            operands.push(if narrows {
                s.cast("index_cast", value, "i32")
            } else {
                value
            });
        }
        operands
    }

    /// What each new argument stands for, given what the old ones did.
    pub fn sources(&self, old: &[ArgumentSource]) -> Vec<ArgumentSource> {
        let source = |&(index, part): &(usize, Part)| {
            if let Some(purpose) = &self.arguments[index].purpose {
                return ArgumentSource::named(purpose);
            }
            match part {
                Part::Whole => old[index].clone(),
                Part::Pointer => old[index].part(".aligned"),
                Part::Field(Field::Offset) => old[index].part(".offset"),
                Part::Field(Field::Size(it)) => old[index].part(&format!(".sizes[{it}]")),
                Part::Field(Field::Stride(it)) => old[index].part(&format!(".strides[{it}]")),
            }
        };
        self.parts.iter().map(source).collect()
    }
}
