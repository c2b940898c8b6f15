"""compress_bundle.py VERSION < BUNDLE: writes a zlib-compressed offload bundle of that version."""

import hashlib
import struct
import sys
import zlib

version, contents = int(sys.argv[1]), sys.stdin.buffer.read()
packed = hashlib.md5(contents).digest()[:8] + zlib.compress(contents)
sizes = {
    1: struct.pack("<I", len(contents)),
    2: struct.pack("<II", 16 + len(packed), len(contents)),
}.get(version, struct.pack("<QQ", 24 + len(packed), len(contents)))
sys.stdout.buffer.write(b"CCOB" + struct.pack("<HH", version, 0) + sizes + packed)
