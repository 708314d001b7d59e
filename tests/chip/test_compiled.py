"""Modules as the build compiles them, in the chip's heap."""

import pytest

from host_sim.image.compiler import compiled

pytestmark = pytest.mark.chip

# A module is its type, its globals, the address of its names and that of its constant objects.
INSPECT = """
from machine import mem32
for count in {counts}:
    module = __import__(f"names{{count}}")
    print(sum(getattr(module, f"name{{n}}") for n in range(count)), module.__name__)
    objects = mem32[id(module) + 12]
    assert objects % 16 or mem32[objects] == id(None), "it points at the block after its names"
"""


def test_no_module_points_past_its_own_memory(power_up, tmp_path):
    counts = [*range(9), *range(120, 129)]  # A count of over 127 names takes two bytes.
    files = {}
    for count in counts:
        (tmp_path / "module.py").write_text("".join(f"name{n} = {n}\n" for n in range(count)))
        files[f"names{count}.mpy"] = compiled(tmp_path / "module.py", f"names{count}.py")
    printed = power_up(files).exec(INSPECT.format(counts=counts))
    assert printed.split() == [str(word) for n in counts for word in (sum(range(n)), f"names{n}")]
