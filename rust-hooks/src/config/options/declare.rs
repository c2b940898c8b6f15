//! The macro that turns the table of options into code.

/// How an option is written on a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// It may stand alone, meaning true.
    Flag,
    /// It takes one value.
    Value,
    /// Each value adds a file to a list.
    List,
    /// Each value adds to a list of settings, which may themselves have commas.
    Settings,
}

/// One row of the table of options.
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    /// The name, such as `opt-level`.
    pub name: &'static str,
    /// What it does, after a space.
    pub help: &'static str,
    /// How it is written.
    pub kind: OptionKind,
    /// Whether its value is in the cache key as it is.
    pub reaches_compilation: bool,
}

macro_rules! reaches_compilation {
    (compile) => {
        true
    };
    ($other:ident) => {
        false
    };
}

macro_rules! reaches_lowering {
    (lower) => {
        true
    };
    ($other:ident) => {
        false
    };
}

macro_rules! options {
    (
        with_defaults { $(#[doc = $help:literal] $scope:ident $name:literal $field:ident $with:ident: $ty:ty = $default:expr;)* }
        optional { $(#[doc = $o_help:literal] $o_scope:ident $o_name:literal $o_field:ident $o_with:ident: $o_ty:ty;)* }
    ) => {
        declare::storage! {
            $($help $scope $name $field $with $ty;)*
            $($o_help $o_scope $o_name $o_field $o_with $o_ty;)*
        }

        impl Options {
            $(
                #[doc = $help]
                pub fn $field(&self) -> $ty {
                    let default: fn(&Self) -> $ty = $default;
                    self.$field.clone().unwrap_or_else(|| default(self))
                }
            )*
            $(
                #[doc = $o_help]
                pub fn $o_field(&self) -> Option<$o_ty> {
                    self.$o_field.clone()
                }
            )*

            /// The same options with every default written out, so that equal ones compare equal.
            #[doc(hidden)]
            pub fn spelt_out(&self) -> Self {
                Self { $($field: Some(self.$field()),)* ..self.clone() }
            }
        }
    };
}

macro_rules! storage {
    ($($help:literal $scope:ident $name:literal $field:ident $with:ident $ty:ty;)*) => {
        /// The options of a compilation, as the passes and the driver have them.
        ///
        /// One that is not set comes from the module's `#rocdl.target`, or else has its default.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Options {
            $($field: Option<$ty>,)*
        }

        impl Options {
            #[doc(hidden)]
            pub const ALL: &[OptionInfo] = &[$(OptionInfo {
                name: $name,
                help: $help,
                kind: <$ty as values::OptionValue>::KIND,
                reaches_compilation: declare::reaches_compilation!($scope),
            },)*];

            /// Options with nothing set.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                #[doc = $help]
                #[must_use]
                pub fn $with(mut self, value: impl values::IntoValue<$ty>) -> Self {
                    self.$field = Some(value.into_value());
                    self
                }
            )*

            /// Sets an option from text, as in a pass pipeline: `set("opt-level", "3")`. For
            /// `link-bitcode`, it adds one file. It adds to `function-attributes` and `llvm-options` too.
            pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
                match name {
                    $($name => values::assign(&mut self.$field, name, text),)*
                    _ => {
                        let names = Self::ALL.iter().map(|option| option.name);
                        let hint = crate::support::suggestion(name, names);
                        Err(format!("there is no option '{name}'.{hint}").into())
                    }
                }
            }

            /// The options that are set, as names and text that [`set`](Self::set) takes.
            pub fn entries(&self) -> Vec<(&'static str, String)> {
                let mut entries = Vec::new();
                $(for text in self.$field.iter().flat_map(values::OptionValue::texts) {
                    entries.push(($name, text));
                })*
                entries
            }

            /// These options, with `fallback`'s for those that are not set.
            #[must_use]
            pub fn or(&self, fallback: &Self) -> Self {
                Self { $($field: self.$field.clone().or_else(|| fallback.$field.clone()),)* }
            }

            /// All that the compilation itself may see of them.
            pub(crate) fn for_compilation(&self) -> Self {
                let all = self.spelt_out();
                Self { $($field: all.$field.filter(|_| declare::reaches_compilation!($scope)),)* }
            }

            /// All that the lowering of kernels may see of them.
            #[doc(hidden)]
            pub fn for_lowering(&self) -> Self {
                let all = self.spelt_out();
                Self { $($field: all.$field.filter(|_| declare::reaches_lowering!($scope)),)* }
            }
        }
    };
}

pub(super) use {options, reaches_compilation, reaches_lowering, storage};

impl OptionInfo {
    /// Whether only a pass takes it: what returns code objects never changes a kernel's arguments.
    pub fn is_for_pass_alone(&self) -> bool {
        self.name == "fit-launches"
    }
}
