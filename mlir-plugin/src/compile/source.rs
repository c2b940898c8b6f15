//! One module for one chip, which is lowered and translated only if the cache cannot answer for it.

use super::{Plan, launches};
use crate::{
    lowering::{self, Recipe},
    mlir::{GpuModule, KernelTable, Located, ModuleCopy, Signature, Translation},
};
use mlir_hsaco_core::{
    CodeObject, Configuration,
    internal::{FrontEnd, Guard, SourceKey},
};
use std::{collections::HashMap, sync::OnceLock};
use tracing::info_span;

type Errors<'c> = Vec<Located<'c>>;

pub struct Source<'a, 'c> {
    /// As the program has it.
    pub module: GpuModule<'c>,
    pub translation: Translation<'a>,
    pub guard: Guard,
    /// `None` if it is not ours to lower.
    recipe: Option<Recipe>,
    key: OnceLock<Option<SourceKey>>,
    lowered: OnceLock<Result<Option<ModuleCopy<'c>>, Errors<'c>>>,
    signature_texts: OnceLock<HashMap<String, String>>,
}

impl<'a, 'c> Source<'a, 'c> {
    pub fn new(plan: &'a Plan<'c>, configuration: &Configuration) -> Self {
        Self {
            module: plan.module,
            translation: Translation {
                launch_sizes: launches::sizes_above_default(&plan.launches, configuration),
                adds_line_tables: configuration.options().debug_info(),
            },
            guard: configuration.options().guard(),
            recipe: plan.lowering_recipe(configuration),
            key: OnceLock::new(),
            lowered: OnceLock::new(),
            signature_texts: OnceLock::new(),
        }
    }

    /// The module in the LLVM and ROCDL dialects. The first call does the work.
    pub fn lowered(&self) -> Result<GpuModule<'_>, Errors<'c>> {
        match self.lowered.get_or_init(|| self.lower_and_check()) {
            Ok(Some(copy)) => Ok(copy.module()),
            Ok(None) => Ok(self.module),
            Err(errors) => Err(errors.clone()),
        }
    }

    fn lower_and_check(&self) -> Result<Option<ModuleCopy<'c>>, Errors<'c>> {
        let Some(recipe) = &self.recipe else {
            lowering::check_lowered(self.module)?;
            lowering::check_vectors(self.module.operation())?;
            return Ok(None);
        };
        ModuleCopy::edited(self.module, self.guard, |it| lowering::lower(it, recipe)).map(Some)
    }

    /// What a `gpu.binary` says of the object's kernels.
    pub fn kernel_table(&self, object: &CodeObject) -> Result<KernelTable<'c>, Errors<'c>> {
        let signatures = match self.known_signatures(object) {
            Some(known) => known,
            None => self.lowered()?.signatures(),
        };
        Ok(self
            .module
            .context()
            .create_kernel_table(object, &signatures))
    }

    /// `None` if they must come from the lowered copy, or if that has been made anyway.
    fn known_signatures(&self, object: &CodeObject) -> Option<Vec<(String, Signature<'c>)>> {
        if self.recipe.is_none() {
            return Some(self.module.signatures());
        }
        if self.lowered.get().is_some() {
            return None;
        }
        let context = self.module.context();
        let parse =
            |(name, text): &(String, String)| Some((name.clone(), context.parse_signature(text)?));
        object.descriptions()?.iter().map(parse).collect()
    }

    fn make_key(&self) -> Option<SourceKey> {
        let _span = info_span!("hash").entered();
        let Translation {
            launch_sizes,
            adds_line_tables,
        } = &self.translation;
        let includes_positions =
            *adds_line_tables || self.recipe.as_ref().is_some_and(Recipe::prints_positions);
        // In the kernels' order, so that their names stay out.
        let by_name: HashMap<_, _> = launch_sizes.iter().copied().collect();
        let kernels = self.module.kernel_names()?;
        let sizes: Vec<_> = kernels.iter().map(|it| by_name.get(it.as_str())).collect();
        if sizes.iter().flatten().count() != launch_sizes.len() {
            return None;
        }
        let recipe = (&self.recipe, sizes, adds_line_tables);
        self.module
            .key(recipe, kernels.clone(), includes_positions, self.guard)
    }
}

impl FrontEnd for Source<'_, '_> {
    fn key(&self) -> Option<&SourceKey> {
        self.key.get_or_init(|| self.make_key()).as_ref()
    }

    /// The text of its signature, where a hit would have no `llvm.func` to read that from.
    fn describe(&self, kernel: &str) -> String {
        let texts = self.signature_texts.get_or_init(|| {
            let lowered = self.lowered().ok().filter(|_| self.recipe.is_some());
            let signatures = lowered.into_iter().flat_map(GpuModule::signatures);
            let texts = signatures.map(|(name, it)| (name, it.attribute().text().into()));
            texts.collect()
        });
        texts.get(kernel).cloned().unwrap_or_default()
    }
}
