import stat

import pytest

from app.runtime.errors import StartError
from app.runtime.home import Home


def test_passwords_are_made_once_and_only_the_owner_reads_them(tmp_path):
    home = Home(tmp_path / "new")
    home.create()
    assert home.credentials() == Home(home.folder).credentials() != Home(tmp_path).credentials()
    assert stat.S_IMODE(home.credentials_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(home.folder.stat().st_mode) == 0o700


def test_a_damaged_password_file_is_named_and_not_replaced(tmp_path):
    home = Home(tmp_path)
    home.credentials_file.write_text('{"api_key": ')
    with pytest.raises(StartError, match=r"credentials\.json"):
        home.credentials()
    assert home.credentials_file.read_text() == '{"api_key": '


def test_one_start_at_a_time_owns_a_folder(tmp_path):
    with Home(tmp_path).locked(), pytest.raises(StartError, match="already running"), Home(tmp_path).locked():
        pass
    with Home(tmp_path).locked():
        pass


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StartError, match="NIGHTPROOF_HOME"):
        Home(tmp_path / "file").create()
