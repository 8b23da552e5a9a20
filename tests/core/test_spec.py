import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.rig.spec import load_spec


def test_a_spec_may_state_its_format_and_a_newer_one_is_refused(tmp_path):
    path = tmp_path / "spec.yaml"
    path.write_text("format: 1\nextends: default\nlimits: {longest: 2}\n")
    assert load_spec(path).limits.longest == 2
    path.write_text("format: 2\nextends: default\n")
    with pytest.raises(InputError, match=r"line 1.*Update gunfeel"):
        load_spec(path)
