//! Which objects a module gets: one for each chip of the options, or else for each target.

use super::target_options::options_of;
use crate::{
    lowering::Recipe,
    mlir::{GpuModule, Launch, RocdlTarget, TargetAttribute},
};
use mlir_hsaco_core::{
    Compiler, Configuration, Diagnostic, Options, Result, internal::ArgumentNames,
};

/// A module and the objects that it is to get.
pub struct Plan<'c> {
    pub module: GpuModule<'c>,
    pub objects: Vec<PlannedObject<'c>>,
    /// About the options, and the targets that stand for them. A chip with an error gets no object.
    pub diagnostics: Vec<Diagnostic>,
    /// Empty in a pass on the module alone, which may not read what is around it.
    pub launches: Vec<Launch<'c>>,
    pub argument_names: ArgumentNames,
    /// Whether it is ours to lower.
    pub needs_lowering: bool,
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
    /// `None` for a module that is for other vendors alone.
    pub fn new(compiler: &Compiler, module: GpuModule<'c>) -> Option<Self> {
        let targets = module.targets();
        let objects = if targets.is_empty() {
            one_for_each_chip(compiler, &own_options(compiler, module), &[])
        } else if targets.iter().all(|target| target.as_rocdl().is_none()) {
            return None;
        } else if compiler.options().chip().is_some() {
            one_for_each_chip(compiler, &Options::new(), &targets)
        } else {
            targets
                .iter()
                .map(|&it| plan_target(compiler, it))
                .collect()
        };
        let mut plan = Self {
            module,
            objects: Vec::new(),
            diagnostics: Vec::new(),
            launches: Vec::new(),
            argument_names: ArgumentNames::new(),
            needs_lowering: false,
        };
        for object in objects {
            match object {
                Ok(object) => plan.objects.push(object),
                Err(error) => plan.diagnostics.extend_from_slice(error.diagnostics()),
            }
        }
        plan.diagnostics.extend(plan.warnings(compiler.options()));
        Some(plan)
    }

    /// One for each code object.
    pub fn configurations(&self) -> impl Iterator<Item = &Configuration> {
        self.objects.iter().filter_map(|object| match object {
            PlannedObject::CodeObject { configuration, .. } => Some(&**configuration),
            PlannedObject::Foreign(_) => None,
        })
    }

    pub fn lowering_recipe(&self, configuration: &Configuration) -> Option<Recipe> {
        let recipe = || Recipe::new(self.module, !self.launches.is_empty(), configuration);
        self.needs_lowering.then(recipe)
    }

    fn warnings(&self, options: &Options) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for configuration in self.configurations() {
            warnings.extend_from_slice(configuration.warnings());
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
            if rivals > 1 {
                warnings.push(warning);
            }
        }
        warnings
    }
}

/// What a module without targets says of the options that the compiler's leave open.
fn own_options(compiler: &Compiler, module: GpuModule) -> Options {
    if compiler.options().chip().is_none()
        && let Some(chip) = module.stated_chip()
    {
        return Options::new().with_chip(chip);
    }
    Options::new()
}

fn is_for(target: &RocdlTarget, configuration: &Configuration) -> bool {
    target.chip.eq_ignore_ascii_case(configuration.processor())
        || target.chip.eq_ignore_ascii_case(&configuration.chip())
}

fn plan_target<'c>(compiler: &Compiler, target: TargetAttribute<'c>) -> Result<PlannedObject<'c>> {
    let Some(rocdl) = target.as_rocdl() else {
        return Ok(PlannedObject::Foreign(target));
    };
    let configurations = compiler.configurations(&options_of(&rocdl, None)?)?;
    Ok(PlannedObject::CodeObject {
        configuration: Box::new(configurations[0].clone()),
        target: Some(target),
    })
}

/// Other vendors' objects come last.
fn one_for_each_chip<'c>(
    compiler: &Compiler,
    own_options: &Options,
    targets: &[TargetAttribute<'c>],
) -> Vec<Result<PlannedObject<'c>>> {
    let (mut rocdl_targets, mut foreign_objects) = (Vec::new(), Vec::new());
    for &target in targets {
        match target.as_rocdl() {
            Some(rocdl) => rocdl_targets.push(rocdl),
            None => foreign_objects.push(Ok(PlannedObject::Foreign(target))),
        }
    }
    let configurations = compiler.configure_each(own_options).into_iter();
    let own = configurations.map(|it| plan_chip(compiler, &it?, &rocdl_targets));
    own.chain(foreign_objects).collect()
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
