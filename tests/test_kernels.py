import os
import subprocess
import sys
from pathlib import Path

CALLER = """
from ttdlike.kernels import kernel
from callee import base

@kernel
def doubled():
    return 2 * base()

print(doubled())
"""


def python(*words, folder):
    env = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    env["PYTHONPATH"] = str(Path(__file__).parents[1])
    run = subprocess.run([sys.executable, *words], env=env, capture_output=True, text=True)
    assert not run.returncode, run.stderr
    return run.stdout.strip()


def test_a_change_in_another_file_is_compiled_afresh_into_the_user_s_cache(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    for base in (1, 4):
        source = f"from ttdlike.kernels import kernel\n@kernel\ndef base():\n    return {base}\n"
        (tmp_path / "callee.py").write_text(source)
        assert python(tmp_path / "caller.py", folder=tmp_path) == str(2 * base)
    assert not (tmp_path / "__pycache__").exists()
    if sys.platform == "linux":
        assert len(list((tmp_path / "cache/ttdlike/kernels").iterdir())) == 2


def test_kernels_run_uncached_if_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "cache").touch()
    (tmp_path / "caller.py").write_text(CALLER)
    source = "from ttdlike.kernels import kernel\n@kernel\ndef base():\n    return 3\n"
    (tmp_path / "callee.py").write_text(source)
    assert python(tmp_path / "caller.py", folder=tmp_path) == "6"
    assert not (tmp_path / "__pycache__").exists()


def test_making_a_map_and_building_on_it_do_not_import_numba(tmp_path):
    save, script = str(tmp_path / "a.ttdlike"), tmp_path / "script"
    script.write_text('{"do": "build_road", "from": [1, 1], "to": [1, 4], "type": "ROAD"}\n')
    program = f"""
import sys
from ttdlike.cli.main import main
main(["new", "-o", {save!r}, "--size", "64", "--flat"])
main(["run", {save!r}, "--script", {str(script)!r}])
print("numba" in sys.modules)
"""
    *answers, imported = python("-c", program, folder=tmp_path).splitlines()
    assert '"ok": true' in answers[0] and imported == "False"
