"""Compiles random modules whole, by default and with split-kernels, and compares the results."""

import argparse
import os
import re
import subprocess
import sys
from random import Random

from compare import fresh_folder
from host import Host
from launches import read_launches
from listings import check_listings, exports, functions
from random_module import random_module

WAYS = {"whole": ["--split-kernels=false"], "default": [], "split": ["--split-kernels"]}


def reachable_code(ir, name):
    bodies = dict(re.findall(r"^define [^@]*@([\w.]+)(.*?)^}", ir, re.M | re.S))
    return bodies[name] + "".join(
        bodies.get(it, "") for it in re.findall(r"@([\w.]+)\(", bodies[name])
    )


def observe(host, source, folder, flags):
    """Returns the number of parts, and what must not depend on it."""
    folder.mkdir()
    command = ["mlir-hsaco", source, "--quiet", *flags, "--dump-dir", folder, "-o", folder / "out"]
    logged = {**os.environ, "MLIR_HSACO_LOG": "info"}
    done = subprocess.run(command, capture_output=True, text=True, env=logged)
    assert "a part failed" not in done.stderr, done.stderr
    seen = {
        "messages": re.findall(r"(?:error|warning): .*", done.stderr),
        "status": done.returncode,
    }
    if done.returncode:
        return 0, seen
    (final,) = folder.glob("*/4-final.ll")
    code, loaded = functions(folder / "out"), host.load(final)
    seen["exports"] = exports(folder / "out")
    seen["traps"] = any("s_trap" in text for _, text in code)
    for launch in read_launches(source.read_text()):
        name = launch.kernel
        seen[f"the values of {name}"] = host.run(loaded, launch).buffers
        # The host neither fuses nor approximates, so these two are read from the code.
        seen[f"the fusions of {name}"] = len(re.findall(r"v_(pk_)?fma", dict(code)[name]))
        seen[f"the approximations of {name}"] = "exp2" in reachable_code(final.read_text(), name)
    return done.stderr.count("codegen: close"), seen


def check(host, folder, seed):
    """Returns whether the module was divided by default."""
    random = Random(seed)
    folder.mkdir()
    source = folder / "module.ll"
    source.write_text(random_module(random))
    flags = [f"--chip={random.choice(['gfx942', 'gfx1100'])}", f"-O{random.choice([0, 2, 2, 3])}"]
    results = {way: observe(host, source, folder / way, flags + WAYS[way]) for way in WAYS}
    for way in ["default", "split"]:
        for subject, wanted in results["whole"][1].items():
            got = results[way][1].get(subject)
            assert got == wanted, f"{way} {flags} changes {subject}: {wanted} to {got}"[:2000]
    if results["whole"][1]["status"]:
        return False
    assert results["whole"][0] == 1 and results["split"][0] > 1, "it was not divided"
    check_listings(source, flags + WAYS[random.choice(["default", "split"])])
    return results["default"][0] > 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=fresh_folder)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=10)
    given = parser.parse_args()
    host, divided, faults = Host(given.folder), 0, []
    for seed in range(given.seed, given.seed + given.count):
        try:
            divided += check(host, given.folder / str(seed), seed)
        except AssertionError as fault:
            faults.append(f"seed {seed}: {fault}")
    print(f"{divided} of {given.count} modules were divided by default")
    if divided < given.count / 2:
        faults.append("too few modules were divided by default")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
