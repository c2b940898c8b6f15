"""Compiles random modules in one process, under their own names and under others. Each must get
what it gets in a process of its own."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from code_objects import extract

sys.path.append(str(Path(__file__).resolve().parents[2] / "parallel" / "Inputs"))
from random_module import random_module  # noqa: E402


def as_gpu_module(ir):
    command = ["mlir-translate", "--import-llvm"]
    text = subprocess.run(command, input=ir, capture_output=True, text=True, check=True).stdout
    body = text[text.index("{\n", text.index("module attributes")) :]
    return text[: text.index("module attributes")], "gpu.module @NAME " + body


def renamed(text, random):
    """The kernels may change their alphabetical order."""
    for number, name in enumerate(re.findall(r"amdgpu_kernelcc @(\w+)", text)):
        new = random.choice(["a", "m", "z"]) * random.randint(1, 20) + str(number)
        text = re.sub(rf"@{name}\b", f"@{new}", text)
    return text


def compile_all(plugin, modules, options):
    """Returns the objects, the warnings and the log."""
    named = [text.replace("@NAME", f"@m{number}") for number, text in enumerate(modules)]
    command = ["mlir-opt", f"--load-pass-plugin={plugin}", f"--gpu-to-hsaco={options}"]
    environment = {**os.environ, "MLIR_HSACO_LOG": "info"}
    done = subprocess.run(
        [*command, "--split-input-file", "--mlir-disable-threading"],
        input="// -----\n".join(named),
        capture_output=True,
        text=True,
        env=environment,
    )
    warnings = re.findall(r"(?:warning|error): .*", done.stderr)
    return extract(done.stdout), warnings, done.stderr


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin")
    parser.add_argument("options")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=4)
    given = parser.parse_args()
    random, modules = Random(given.seed), []
    for _ in range(given.count):
        text = "".join(as_gpu_module(random_module(random)))
        modules += [text, renamed(text, random)]
    random.shuffle(modules)

    objects, warnings, log = compile_all(given.plugin, modules, given.options)
    alone = [compile_all(given.plugin, [it], f"{given.options} cache=false") for it in modules]
    assert objects == [blob for blobs, _, _ in alone for blob in blobs], "the bytes differ"
    assert warnings == [line for _, lines, _ in alone for line in lines], "the warnings differ"
    print(f"{len(objects)} objects, {log.count(':rename: close')} tried under other names")


if __name__ == "__main__":
    main()
