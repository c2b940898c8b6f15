//! Checks that Rust and C++ agree on the structs and enums that they both declare.
//!
//! `#[repr(C)]` promises the layout that C gives the same fields. So each Rust struct is written
//! out as C, and the C++ compiler compares it with the bridge's own, field by field.

use crate::files::{files_under, out_dir};
use heck::ToLowerCamelCase;
use std::{
    collections::HashMap,
    fs,
    path::{self, Path, PathBuf},
};
use syn::{Attribute, GenericArgument, Ident, Item, ItemEnum, ItemStruct, PathArguments, Type};

/// Writes a C++ file that compiles only if each `#[repr(C)]` type in the folder `sources` has a
/// twin in `namespace`, declared by `header`. A twin has the same name, and its fields have the
/// same names in camel case.
pub fn layout_checks(sources: &str, header: &str, namespace: &str) -> PathBuf {
    let mut items = Vec::new();
    for path in files_under(sources, &["rs"]) {
        let text = fs::read_to_string(&path).expect("the sources are readable");
        // rustc explains a syntax error better than we could.
        if text.contains("#[repr(")
            && let Ok(file) = syn::parse_file(&text)
        {
            println!("cargo::rerun-if-changed={}", path.display());
            items.extend(file.items);
        }
    }
    let path = out_dir().join("LayoutChecks.cpp");
    let checks = write_checks(&items, header.as_ref(), namespace);
    fs::write(&path, checks).expect("OUT_DIR is writable");
    path
}

fn write_checks(items: &[Item], header: &Path, namespace: &str) -> String {
    let mut types = CTypes::default();
    for item in items {
        types.learn(item);
    }
    let header = path::absolute(header).expect("the header has a path");
    let mut checks = format!(
        "#include {header:?}\n#include <cstddef>\n#include <cstdint>\nnamespace {namespace} {{\n"
    );
    for item in items {
        match item {
            Item::Struct(item) if has_repr(&item.attrs, "C") => {
                checks += &check_struct(item, &types);
            }
            Item::Enum(item) if has_repr(&item.attrs, "C") => checks += &check_enum(item),
            _ => {}
        }
    }
    checks + "}\n"
}

fn has_repr(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("repr")
            && attribute.parse_args().is_ok_and(|it: Ident| it == wanted)
    })
}

fn assert_equal(cxx: &str, rust: &str, subject: &str) -> String {
    format!("static_assert({cxx} == {rust}, \"Rust and C++ disagree on {subject}\");\n")
}

fn check_struct(item: &ItemStruct, types: &CTypes) -> String {
    let name = item.ident.to_string();
    let twin = format!("Rust{name}");
    let (mut fields, mut checks) = (String::new(), String::new());
    for field in &item.fields {
        let Some(ty) = types.spelling(&field.ty) else {
            continue;
        };
        let field = field.ident.as_ref().expect("mirrored fields have names");
        let field = field.to_string().to_lower_camel_case();
        fields += &format!("  {ty} {field};\n");
        let subject = format!("{name}::{field}");
        let [cxx, rust] = [&name, &twin].map(|owner| format!("offsetof({owner}, {field})"));
        checks += &assert_equal(&cxx, &rust, &subject);
        let [cxx, rust] = [&name, &twin].map(|owner| format!("sizeof({owner}::{field})"));
        checks += &assert_equal(&cxx, &rust, &subject);
    }
    let [cxx, rust] = [&name, &twin].map(|owner| format!("sizeof({owner})"));
    checks += &assert_equal(&cxx, &rust, &name);
    format!("struct {twin} {{\n{fields}}};\n{checks}")
}

fn check_enum(item: &ItemEnum) -> String {
    let name = item.ident.to_string();
    let mut checks = assert_equal(&format!("sizeof({name})"), "sizeof(int)", &name);
    for (number, variant) in item.variants.iter().enumerate() {
        assert!(variant.discriminant.is_none(), "{name} must count from 0");
        let variant = format!("{name}::{}", variant.ident);
        checks += &assert_equal(&format!("int({variant})"), &number.to_string(), &variant);
    }
    checks
}

/// The crate's own types, and C types of the same layout.
#[derive(Default)]
struct CTypes(HashMap<String, String>);

impl CTypes {
    fn learn(&mut self, item: &Item) {
        let (name, spelling) = match item {
            // These two have twins, which get checks of their own.
            Item::Struct(item) if has_repr(&item.attrs, "C") => {
                (&item.ident, item.ident.to_string())
            }
            Item::Enum(item) if has_repr(&item.attrs, "C") => (&item.ident, item.ident.to_string()),
            Item::Struct(item) if has_repr(&item.attrs, "transparent") => {
                let mut fields = item.fields.iter();
                let inner = fields.find_map(|field| self.spelling(&field.ty));
                (&item.ident, inner.expect("it wraps something"))
            }
            Item::Type(alias) if is_pointer(&alias.ty) => (&alias.ident, POINTER.into()),
            _ => return,
        };
        self.0.insert(name.to_string(), spelling);
    }

    /// `None` for a marker that takes no room.
    fn spelling(&self, ty: &Type) -> Option<String> {
        let name = match ty {
            _ if is_pointer(ty) => return Some(POINTER.into()),
            Type::Path(path) => path.path.segments.last()?.ident.to_string(),
            _ => panic!("a mirrored field must be a number, a pointer or a mirrored type"),
        };
        if let Some(own) = self.0.get(&name) {
            return Some(own.clone());
        }
        let spelling = match name.as_str() {
            "PhantomData" => return None,
            "NonNull" => POINTER,
            "Option" if self.is_nullable_pointer(ty) => POINTER,
            "bool" => "bool",
            "u8" => "uint8_t",
            "i32" | "c_int" => "int32_t",
            "u32" | "c_uint" => "uint32_t",
            "i64" | "u64" => "uint64_t",
            "isize" | "usize" => "size_t",
            // The handles of LLVM's C API.
            _ if name.starts_with("LLVM") && name.ends_with("Ref") => POINTER,
            _ => panic!("the layout of {name} is not known"),
        };
        Some(spelling.into())
    }

    /// Whether an `Option` holds a handle, so that `None` is null.
    fn is_nullable_pointer(&self, option: &Type) -> bool {
        if let Type::Path(path) = option
            && let Some(segment) = path.path.segments.last()
            && let PathArguments::AngleBracketed(arguments) = &segment.arguments
            && let Some(GenericArgument::Type(inner @ Type::Path(_))) = arguments.args.first()
        {
            return self.spelling(inner).as_deref() == Some(POINTER);
        }
        false
    }
}

const POINTER: &str = "void *";

fn is_pointer(ty: &Type) -> bool {
    matches!(ty, Type::Ptr(_) | Type::BareFn(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::Command;

    const RUST: &str = "
        #[repr(C)] enum Format { Text, Bitcode }
        #[repr(transparent)] struct Buffer(NonNull<u8>);
        #[repr(C)] struct Write<'a> {
            format: Format, is_lazy: bool, output: Option<Buffer>, lifetime: PhantomData<&'a ()>
        }";

    /// What the C++ compiler says of these twins.
    fn complaints(variants: &str, fields: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let [header, source] = ["Twins.h", "Checks.cpp"].map(|name| folder.path().join(name));
        let twins = format!("enum class Format {{ {variants} }}; struct Write {{ {fields} }};");
        fs::write(&header, format!("namespace twins {{ {twins} }}")).unwrap();
        let items = syn::parse_file(RUST).unwrap().items;
        fs::write(&source, write_checks(&items, &header, "twins")).unwrap();
        let compiled = Command::new("c++")
            .arg("-fsyntax-only")
            .arg(source)
            .output();
        String::from_utf8(compiled.unwrap().stderr).unwrap()
    }

    #[test]
    fn only_equal_twins_compile() {
        let (variants, fields) = ("Text, Bitcode", "Format format; bool isLazy; char *output;");
        assert_eq!(complaints(variants, fields), "");
        let reordered = "bool isLazy; Format format; char *output;";
        let widened = "Format format; int isLazy; char *output;";
        for (variants, fields, subject) in [
            ("Bitcode, Text", fields, "Format::Text"),
            (variants, reordered, "Write::format"),
            (variants, widened, "Write::isLazy"),
            (variants, &format!("{fields} int extra;"), "Write\n"),
        ] {
            let complaints = complaints(variants, fields);
            assert!(
                complaints.contains(&format!("disagree on {subject}")),
                "{complaints}"
            );
        }
    }
}
