"""The Python of docs/ground-truth.md, as it is printed there."""
import re

from harness import SOURCE

PAGE = (SOURCE / "docs" / "ground-truth.md").read_text(encoding="utf-8")
_defined = {}
exec("\n".join(re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)), _defined)
unproject, project, warp, place, corners = (
    _defined[name] for name in ("unproject", "project", "warp", "place", "corners"))
