"""crate_licenses.py FEATURES FILE: writes the licences of the Rust code in the self-contained
products, from each crate's own metadata and files. The core's build script embeds the file."""

import html
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

PRODUCTS = ["mlir-hsaco", "mlir-hsaco-capi", "mlir-hsaco-python"]
LICENSE_NAME = re.compile(r"licen[sc]e|copying|copyright|notice|unlicense", re.IGNORECASE)

Crate = dict[str, Any]


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def linked_crates(features: str) -> list[Crate]:
    """Other people's crates that are linked. Those that only run during the build are not."""
    flags = ["--locked", "--features", features]
    products = [f"--package={name}" for name in PRODUCTS]
    tree = output_of(
        "cargo", "tree", *flags, *products, "--edges=normal,no-proc-macro", "--prefix=none"
    )
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    host = output_of("rustc", "--print=host-tuple")
    metadata = output_of(
        "cargo", "metadata", *flags, "--format-version=1", f"--filter-platform={host}"
    )
    crates = json.loads(metadata)["packages"]
    return [it for it in crates if it["source"] and (it["name"], it["version"]) in linked]


def license_files(crate: Crate) -> list[Path]:
    folder = Path(crate["manifest_path"]).parent
    files = {it for it in folder.iterdir() if it.is_file() and LICENSE_NAME.match(it.name)}
    if crate["license_file"]:
        files.add(folder / crate["license_file"])
    return sorted(files)


def crate_sections(crates: list[Crate]) -> list[str]:
    sections = []
    # Most crates have the same copy of Apache's licence.
    first_with_text: dict[str, str] = {}
    for crate in crates:
        name = f"{crate['name']} {crate['version']}"
        files = license_files(crate)
        if not crate["license"] and not files:
            sys.exit(f"error: the crate {name} states no licence, so it cannot be shipped")
        facts = {
            "Licence": crate["license"],
            "Authors": ", ".join(crate["authors"]),
            "Source": crate["repository"],
        }
        lines = [f"==== The crate {name} ====", ""]
        lines += [f"{label}: {fact}" for label, fact in facts.items() if fact]
        for file in files:
            text = file.read_text(encoding="utf-8", errors="replace").strip("\n")
            if text in first_with_text:
                text = f"The same as {first_with_text[text]}, above."
            else:
                first_with_text[text] = f"{file.name} of {name}"
            lines += ["", f"---- {file.name} ----", "", text]
        sections.append("\n".join(lines))
    return sections


def standard_library_section() -> str:
    """It covers the crates that the standard library is built from, too."""
    documents = Path(output_of("rustc", "--print=sysroot"), "share/doc")
    from_rustup = documents / "rust/COPYRIGHT-library.html"
    from_debian = sorted(documents.glob("libstd-rust*/copyright"))
    if from_rustup.is_file():
        text = html.unescape(re.sub(r"<[^>]*>", "", from_rustup.read_text(encoding="utf-8")))
        text = "\n".join(line.strip() for line in text.splitlines())
        text = re.sub(r"\n{3,}", "\n\n", text)
    elif from_debian:
        text = from_debian[-1].read_text(encoding="utf-8")
    else:
        text = ""
    return f"==== Rust's standard library ====\n\nLicence: MIT OR Apache-2.0\n\n{text.strip()}"


def main(features: str, file: Path) -> None:
    sections = [*crate_sections(linked_crates(features)), standard_library_section()]
    contents = ("\n\n".join(sections) + "\n").encode()
    # A new time on the file would have cargo build the core again.
    if not file.is_file() or file.read_bytes() != contents:
        file.write_bytes(contents)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
