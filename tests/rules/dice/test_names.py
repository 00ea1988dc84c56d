import pytest

from rules.names import find, fold, plain
from rules.refusal import Refused


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Élan Vital", " e\u0301LAN\u00a0\u00a0vital"),
        ("Sleight of Hand", "sleightofhand"),
        ("O’Hara", "o'hara"),
        ("Ｍａｒａ", "mara"),
        ("Straße", "STRASSE"),
        ("Søren Łoś", "soren los"),
        ("Işık", "ISIK"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("Пётр", "петр"),
        ("ｶﾞﾝ", "ガン"),
        ("مُحَمَّد", "محمد"),
    ],
)
def test_spellings_of_one_name_fold_alike(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("ガン", "カン"), ("कमल", "कमला"), ("力", "刀"), ("🦊", "🐺")])
def test_different_names_in_any_script_stay_different(one, other):
    assert fold(one) != fold(other)


def test_plain_converts_symbols_and_leaves_letters():
    assert plain("Élan\u00a0−２ × 3² ≥ “x”") == 'Élan -2 * 3² >= "x"'


CAST = {1: "Mara", 2: "René", 3: "Rene", 4: "Tobin Ash"}


@pytest.mark.parametrize(("typed", "key"), [("MARA", 1), ("René", 2), ("Rene", 3), ("tobinash", 4)])
def test_a_name_is_found_and_an_exact_spelling_settles_a_tie(typed, key):
    assert find(typed, CAST, "character") == key


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Marra", "There is no character named “Marra”. Did you mean “Mara”?"),
        ("Tob", "There is no character named “Tob”. Did you mean “Tobin Ash”?"),
        ("rene", "“rene” names more than one character: “René” or “Rene”."),
        (" ", "Name the character. Choose “Mara” or “René” or “Rene” or “Tobin Ash”."),
    ],
)
def test_a_miss_is_refused_with_what_may_have_been_meant(typed, message):
    with pytest.raises(Refused) as refusal:
        find(typed, CAST, "character")
    assert refusal.value.message == message
