//! Which objects a module gets: one for each chip of the options, or else for each target.

use super::target_options::options_of;
use crate::mlir::{GpuModule, Launch, RocdlTarget, TargetAttribute};
use mlir_hsaco_core::{
    Compiler, Configuration, Diagnostic, Options, Result, internal::ArgumentNames,
};

/// A module and the objects that it is to get, of which at least one is a code object.
pub struct Plan<'c> {
    pub module: GpuModule<'c>,
    pub objects: Vec<PlannedObject<'c>>,
    /// Empty in a pass on the module alone, which may not read what is around it.
    pub launches: Vec<Launch<'c>>,
    pub argument_names: ArgumentNames,
}

/// One object of a module's `gpu.binary`.
pub enum PlannedObject<'c> {
    CodeObject {
        configuration: Box<Configuration>,
        /// The module's own target, if that still describes it.
        target: Option<TargetAttribute<'c>>,
    },
    /// Another vendor's target makes it.
    Foreign(TargetAttribute<'c>),
}

impl<'c> Plan<'c> {
    /// `None` for a module that is for other vendors alone. An error is one in the options, or in a
    /// target that stands for them.
    pub fn new(compiler: &Compiler, module: GpuModule<'c>) -> Result<Option<Self>> {
        let targets = module.targets();
        let objects = if targets.is_empty() {
            one_for_each_chip(compiler, &[])?
        } else if targets.iter().all(|target| target.as_rocdl().is_none()) {
            return Ok(None);
        } else if compiler.options().chip().is_some() {
            one_for_each_chip(compiler, &targets)?
        } else {
            one_for_each_target(compiler, &targets)?
        };
        Ok(Some(Self {
            module,
            objects,
            launches: Vec::new(),
            argument_names: ArgumentNames::new(),
        }))
    }

    /// One for each code object.
    pub fn configurations(&self) -> impl Iterator<Item = &Configuration> {
        self.objects.iter().filter_map(|object| match object {
            PlannedObject::CodeObject { configuration, .. } => Some(&**configuration),
            PlannedObject::Foreign(_) => None,
        })
    }

    pub fn first_configuration(&self) -> &Configuration {
        self.configurations()
            .next()
            .expect("a plan has a code object")
    }

    /// The warnings about the options, and about the targets that stand for them.
    pub fn warnings(&self, options: &Options) -> Vec<Diagnostic> {
        let mut warnings = self.first_configuration().warnings().to_vec();
        for configuration in self.configurations() {
            let chip = configuration.chip();
            // `chip` picks the first target that names it, and a loader a bundle's first entry.
            let rivals = if options.chip().is_some() {
                let targets = self.module.targets().into_iter();
                let targets = targets.filter_map(TargetAttribute::as_rocdl);
                targets.filter(|it| is_for(it, configuration)).count()
            } else if options.bundle() {
                self.configurations().filter(|it| it.chip() == chip).count()
            } else {
                1
            };
            let warning = Diagnostic::warning(format!(
                "the module has {rivals} targets for {chip}, and only the first is used. Remove the \
                 others, or give each a module of its own"
            ));
            if rivals > 1 && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        warnings
    }
}

fn is_for(target: &RocdlTarget, configuration: &Configuration) -> bool {
    target.chip.eq_ignore_ascii_case(configuration.processor())
        || target.chip.eq_ignore_ascii_case(&configuration.chip())
}

fn one_for_each_target<'c>(
    compiler: &Compiler,
    targets: &[TargetAttribute<'c>],
) -> Result<Vec<PlannedObject<'c>>> {
    let mut objects = Vec::new();
    for &target in targets {
        let Some(rocdl) = target.as_rocdl() else {
            objects.push(PlannedObject::Foreign(target));
            continue;
        };
        let configurations = compiler.configurations(&options_of(&rocdl, None)?)?;
        objects.push(PlannedObject::CodeObject {
            configuration: Box::new(configurations[0].clone()),
            target: Some(target),
        });
    }
    Ok(objects)
}

/// Other vendors' objects come last.
fn one_for_each_chip<'c>(
    compiler: &Compiler,
    targets: &[TargetAttribute<'c>],
) -> Result<Vec<PlannedObject<'c>>> {
    let (mut rocdl_targets, mut foreign_objects) = (Vec::new(), Vec::new());
    for &target in targets {
        match target.as_rocdl() {
            Some(rocdl) => rocdl_targets.push(rocdl),
            None => foreign_objects.push(PlannedObject::Foreign(target)),
        }
    }
    let mut objects = Vec::new();
    for configuration in compiler.configurations(&Options::new())?.iter() {
        objects.push(plan_chip(compiler, configuration, &rocdl_targets)?);
    }
    objects.extend(foreign_objects);
    Ok(objects)
}

/// A chip takes what the options leave unset from the target for that chip, or from the only one.
fn plan_chip<'c>(
    compiler: &Compiler,
    from_options: &Configuration,
    targets: &[RocdlTarget<'c>],
) -> Result<PlannedObject<'c>> {
    let target_id = from_options.chip();
    let own_target = targets.iter().find(|it| is_for(it, from_options));
    let configuration = match (own_target, targets) {
        (Some(target), _) | (None, [target]) => {
            compiler.configuration_for(&target_id, &options_of(target, Some(&target_id))?)?
        }
        (None, _) => from_options.clone(),
    };
    Ok(PlannedObject::CodeObject {
        configuration: Box::new(configuration),
        target: own_target.map(|target| target.attribute),
    })
}
