"""The built-in price table, and a user's file on top of it."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from framegate import UnreadableError
from framegate.models.prices import load_prices
from framegate.tasks.models import PROVIDERS

FLASH = "google/gemini-3.8-flash"
BANANA = "google/gemini-2.5-flash-image"
OWN = '# Café\n["openai/wan"]\nmodality = "video"\nper_second = { 480p = 0.1, 720p = "$0.30" }\n'


@pytest.fixture(autouse=True)
def no_override(monkeypatch):
    monkeypatch.delenv("FRAMEGATE_PRICES", raising=False)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="prices.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_every_row_leads_to_a_priced_model_or_says_that_it_is_gone():
    table = load_prices(today=load_prices().dated)
    for name, rates in table.rows.items():
        assert name.partition("/")[0] in PROVIDERS
        assert rates.priced != table.is_retired(name), name
        assert set(rates.per_million) <= {"input", "input_image", "output", "image", "video"}
        if rates.successor:
            successor = table.find(rates.successor)
            assert successor.priced and successor.modality == rates.modality, name
    assert table.find("google/unheard-of") is None


def test_a_price_changes_on_its_day():
    before, after = (load_prices(today=date(2027, 1, 1) - timedelta(days)) for days in (1, 0))
    assert before.find(FLASH).per_million == {"input": Decimal("0.75"), "output": Decimal("3.75")}
    assert after.find(FLASH).per_million == {"input": Decimal("1.5"), "output": Decimal("7.5")}
    assert before.next_changes[FLASH] == date(2027, 1, 1)
    assert FLASH not in after.next_changes


@pytest.mark.parametrize(("year", "price"), [(2026, 1), (2027, 2), (2029, 3)])
def test_the_latest_change_holds_in_whatever_order_they_are_written(saved, year, price):
    changes = "{ on = 2028-01-01, per_request = 3 }, { on = 2027-01-01, per_request = 2 }"
    file = saved(f'["a/b"]\nper_request = 1\nchanges = [{changes}]')
    assert load_prices(file, date(year, 6, 1)).find("a/b").per_request == price


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_exactly_however_it_was_saved(saved, encoding, newline):
    table = load_prices(saved(OWN.replace("\n", newline).encode(encoding)))
    assert table.find("openai/wan").per_second == {"480p": Decimal("0.1"), "720p": Decimal("0.3")}
    assert table.find(FLASH) == load_prices().find(FLASH)


def test_more_digits_than_a_float_holds_are_kept(saved):
    table = load_prices(saved('["a/b"]\nper_request = 123456789.123456789012'))
    assert table.find("a/b").per_request == Decimal("123456789.123456789012")


def test_the_variable_names_a_file_unless_one_is_given(saved, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_PRICES", str(saved('["a/b"]\nper_request = 1')))
    assert load_prices().find("a/b").per_request == 1
    assert load_prices(saved('["a/b"]\nper_request = 2', "b.toml")).find("a/b").per_request == 2
    monkeypatch.setenv("FRAMEGATE_PRICES", "")
    assert load_prices().find("a/b") is None


def test_one_price_replaces_all_of_a_rows_prices_and_nothing_else(saved):
    file = saved(f'["{BANANA}"]\nper_image.2K = 0.5\n["{FLASH}"]\nper_request = 0.01')
    table = load_prices(file, date(2027, 2, 1))
    rates = table.find(BANANA)
    assert (rates.per_image, rates.per_million) == ({"2K": Decimal("0.5")}, {})
    assert (rates.modality, rates.retires) == ("image", date(2027, 3, 15))
    assert table.find(FLASH).per_request == Decimal("0.01")


def test_a_row_without_a_price_keeps_the_prices(saved):
    rates = load_prices(saved(f'["{BANANA}"]\nretires = 2030-01-01')).find(BANANA)
    assert rates.retires == date(2030, 1, 1)
    assert rates.per_image == load_prices().find(BANANA).per_image != {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('["a/b"]\nper_request = -1', "greater than or equal to 0"),
        ('["a/b"]\nper_request = nan', "finite"),
        ('["a/b"]\nper_request = inf', "finite"),
        ('["a/b"]\nper_request = 1e40', "digits"),
        ('["a/b"]\nper_request = true', "per_request"),
        ('["a/b"]\nper_request = "0,40"', "not an amount of dollars"),
        ('["a/b"]\nper_request = 0,40', "line 2"),
        ('["a/b"]\nper_reqest = 1', "did you mean per_request"),
        ('["a/b"]\nper_second = 0.4', "per_second"),
        ('["a/b"]\nper_million = { input = 1, ouput = 9 }', "'ouput'"),
        ('["a/b"]\nper_second = { 4k = 1, 4K = 2 }', "twice"),
        ('["a/b"]\nretires = "soon"', "retires"),
        ('["a/b"]\ntokens_per_second = { 720p = 0 }', "greater than 0"),
        ('["a/b"]\nchanges = [{ per_request = 1 }]', "changes.0.on"),
        ('["a/b"]\nchanges = [{ on = 2027-01-01 }]', "needs a price"),
        ('["a/b"]\nper_request = 1\n["a/b"]\nper_request = 2', "twice"),
        ("[veo]\nper_request = 1", "provider/name"),
        ("[vertex/veo]\nper_request = 1", 'in quotes, as in ["provider/name"]'),
        ('"a/b" = 0.4', "provider/name"),
        ('dated = "today"', "dated"),
        ("", "holds no row"),
        (b"\x89PNG\r\n\x1a\n\xff\xff", "not text"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(saved, content, cause):
    with pytest.raises(UnreadableError) as caught:
        load_prices(saved(content))
    message = str(caught.value)
    assert cause in message and "prices.toml" in message and "\n" not in message


def test_a_missing_file_or_a_folder_is_never_passed_over(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(UnreadableError, match=path.name):
            load_prices(path)
