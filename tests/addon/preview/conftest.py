import pytest


@pytest.fixture
def start(addon):
    """Starts a preview of a sample or of the open file, and ends it afterwards."""
    from gunfeel.addon.preview.session import Session
    from gunfeel.addon.rig.rig import find_rig
    from gunfeel.core.preview.settings import Options
    from support.blender import open_sample

    sessions = []

    def started(sample="", looping=None, **options):
        rig = open_sample(sample) if sample else find_rig()
        sessions.append(Session(rig, Options(**options), looping=looping))
        return sessions[-1]

    yield started
    for session in sessions:
        session.close()
