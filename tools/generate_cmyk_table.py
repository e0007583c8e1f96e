"""Writes src/color/coated.bin: sRGB to CMYK on a grid of 17 steps, through a press profile.

Usage: generate_cmyk_table.py PROFILE.icc
"""

import itertools
import sys
from pathlib import Path

from PIL import Image, ImageCms

STEP_COUNT = 17
OUTPUT_PATH = Path(__file__).parent.parent / "src/color/coated.bin"


def main() -> None:
    levels = [round(step * 255 / (STEP_COUNT - 1)) for step in range(STEP_COUNT)]
    samples = bytes(itertools.chain.from_iterable(itertools.product(levels, repeat=3)))
    transform = ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        sys.argv[1],
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    OUTPUT_PATH.write_bytes(transform.apply(Image.frombytes("RGB", (STEP_COUNT**3, 1), samples)).tobytes())


if __name__ == "__main__":
    main()
