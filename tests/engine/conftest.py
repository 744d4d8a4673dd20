import pytest

from gamenight.engine.life_choice.content.roads import read_road


@pytest.fixture
def road_from(tmp_path):
    """Reads text or bytes as a road's file, which is called mine.toml."""

    def read(text):
        (path := tmp_path / "mine.toml").write_bytes(text.encode() if type(text) is str else text)
        return read_road(path)

    return read
