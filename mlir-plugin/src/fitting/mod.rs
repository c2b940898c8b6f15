//! Changes kernels and their launches together, between outlining and lowering.

mod aliasing;
mod descriptors;
mod divisions;
mod exactness;
mod ids;
mod invariants;
mod kernel;
mod multipliers;
mod second_form;
mod signature;
mod streams;

use crate::{
    analysis::{Analyses, LaunchSite},
    compile::ArgumentSources,
    lowering::{Lowering, edit_host},
    mlir::{LDS, Op, PRIVATE, Rewriter, TypeKind, Value},
};
use mlir_hsaco_core::{FitLaunches, Options};
use std::{collections::HashSet, rc::Rc};

/// The kernels that a program had before outlining, by their addresses.
pub struct OwnKernels(HashSet<usize>);

impl OwnKernels {
    pub fn of(rewriter: &mut Rewriter, options: &Options) -> Self {
        let editor = rewriter.edit_root(options.guard());
        let addresses = kernels(editor.root())
            .into_iter()
            .map(|it| it.operation().address());
        Self(addresses.collect())
    }
}

/// Keeps `sources` in step with the kernels' arguments.
pub fn fit_launches(
    rewriter: &mut Rewriter,
    own_kernels: &OwnKernels,
    sources: &mut ArgumentSources,
    options: &Options,
) {
    if options.fit_launches() == FitLaunches::None {
        return;
    }
    let lowering = edit_host(rewriter, options);
    // First, while the launches still pass whole memrefs.
    streams::share(&lowering);

    let root = lowering.editor().root();
    let analyses = Rc::new(Analyses::of(root));
    for function in kernels(root) {
        let is_own = own_kernels.0.contains(&function.operation().address());
        if is_own && options.fit_launches() != FitLaunches::All {
            continue;
        }
        if let Some(launches) = launches_of(function, &analyses) {
            kernel::fit(
                &Fitting::new(&lowering, analyses.clone(), options, function, launches),
                sources,
            );
        }
    }
}

/// One kernel, with all of its launches.
struct Fitting<'e, 'c> {
    lowering: &'e Lowering<'c>,
    analyses: Rc<Analyses<'e>>,
    options: &'e Options,
    kernel: Op<'e>,
    launches: Vec<LaunchSite<'e>>,
    index_bits: u32,
}

impl<'e, 'c> Fitting<'e, 'c> {
    fn new(
        lowering: &'e Lowering<'c>,
        analyses: Rc<Analyses<'e>>,
        options: &'e Options,
        kernel: Op<'e>,
        launches: Vec<LaunchSite<'e>>,
    ) -> Self {
        let module = kernel.parent().expect("a kernel is in a module");
        let index_bits = module.operation().index_bits(options);
        Self {
            lowering,
            analyses,
            options,
            kernel,
            launches,
            index_bits,
        }
    }

    /// What `fact` says of each launch, if it says the same of all.
    fn common<T: PartialEq>(&self, fact: impl Fn(&LaunchSite<'e>) -> Option<T>) -> Option<T> {
        let first = fact(&self.launches[0])?;
        let mut others = self.launches[1..].iter();
        others
            .all(|it| fact(it).as_ref() == Some(&first))
            .then_some(first)
    }
}

/// Those that are not lowered yet, in the modules that are for AMD GPUs alone.
fn kernels(root: Op<'_>) -> Vec<Op<'_>> {
    let is_ours = |module: &Op| {
        let targets = module
            .attribute("targets")
            .map_or(Vec::new(), |it| it.elements());
        module.name() == "gpu.module" && targets.iter().all(|it| it.text().starts_with("#rocdl."))
    };
    let mut functions: Vec<_> = root
        .body()
        .into_iter()
        .filter(is_ours)
        .flat_map(Op::body)
        .collect();
    functions.retain(|it| it.name() == "gpu.func" && it.is_kernel());
    functions
}

/// `None` if anything else names the kernel, or if its arguments are refused later.
fn launches_of<'e>(kernel: Op<'e>, analyses: &Analyses<'e>) -> Option<Vec<LaunchSite<'e>>> {
    let users = analyses.symbols.users(kernel)?;
    let is_refused = kernel.parameters().into_iter().any(|it| {
        it.ty().kind() == TypeKind::UnrankedMemRef
            || [LDS, PRIVATE].contains(&it.ty().address_space())
    });
    let are_launches = users.iter().all(|it| it.name() == "gpu.launch_func");
    if users.is_empty() || !are_launches || is_refused {
        return None;
    }
    let launches: Vec<_> = users.iter().map(|&it| LaunchSite::of(it)).collect();
    // MLIR checks this only in a module that is marked as a container of kernels.
    let types = |values: &[Value<'e>]| values.iter().map(|it| it.ty()).collect::<Vec<_>>();
    let fits = |it: &LaunchSite<'e>| types(&it.arguments) == types(&kernel.parameters());
    launches.iter().all(fits).then_some(launches)
}
