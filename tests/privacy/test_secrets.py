import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.context import Context
from app.domain.secrets import MASK, covered, restored
from app.privacy.secrets.formats import by_form
from scripts.secrets.examples import example, lines_of
from scripts.secrets.measure import is_right

# Put together here, so that no scanner takes this file for a leak.
TOKEN = "gh" + "p_" + "Ab3" * 12
DOPPLER = "dp" + ".pt." + "k3Jx9Qw2LmZ7vB5nT8rYc4Hd6FgS1aP0eUiOoWqXzNb"
PGP = "-----BEGIN PGP PRIVATE" + " KEY BLOCK-----\n\nlQOYBF\n=a1b2\n-----END PGP PRIVATE" + " KEY BLOCK-----"
SEED = "velvet cactus oblige hover lunar shrimp anchor ribbon tuna puzzle walnut orbit"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (f"Deploy with {TOKEN}.", "Deploy with [secret]."),
        (f"密钥{TOKEN}别外传", "密钥[secret]别外传"),
        (f"Try {DOPPLER}.", "Try [secret]."),
        (f"Key:\n{PGP}\nends", "Key:\n[secret]\nends"),
        ("mysql://shop:s3cr3t@db/orders", "mysql://shop:[secret]@db/orders"),
        ("https://meet.test/j/81?pwd=Zk3mQ9x&tab=2", "https://meet.test/j/81?pwd=[secret]&tab=2"),
        ("Authorization: Bearer abcDEF123456abcDEF", "Authorization: Bearer [secret]"),
        ("Card 4111 1111 1111 1111 expires soon", "Card [secret] expires soon"),
        (f"On the slip: {SEED}.", "On the slip: [secret]."),
    ],
)
def test_a_secret_is_known_by_its_form(text, masked):
    assert covered(text, by_form(text))[0] == masked


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("**Password:** Heron!2208", "**Password:** [secret]"),
        ("I changed the password to Plover88x.", "I changed the password to [secret]."),
        ("My passphrase is quiet otters juggle lemons.", "My passphrase is [secret]."),
        ("MAILER_API_KEY=9f8e7d6c5b4a", "MAILER_API_KEY=[secret]"),
        ("Server=db1;Password=Gr4nite!x;Timeout=30", "Server=db1;Password=[secret];Timeout=30"),
        ("The gate code is 5521 and my PIN 0042", "The gate code is [secret] and my PIN [secret]"),
        ("邮箱密码是qing2024lan，记住", "邮箱密码是[secret]，记住"),
        ("Wren4410 is easy. The password is Wren4410.", "[secret] is easy. The password is [secret]."),
        ("Backup codes:\n- 4417-9920\n- 8812-0341", "Backup codes:\n- [secret]\n- [secret]"),
        ("| Site | Password |\n|--|--|\n| Shop | Lark55! |", "| Site | Password |\n|--|--|\n| Shop | [secret] |"),
    ],
)
def test_only_the_secret_is_masked_in_prose(masker, text, masked):
    assert masker.text(text)[0] == masked


@pytest.mark.parametrize(
    ("text", "context", "masked"),
    [
        ("Shop | jdoe42 | sunflower", Context(columns=("Site", "User", "Password")), "Shop | jdoe42 | [secret]"),
        ("Door code | 4410", Context(columns=("", "")), "Door code | [secret]"),
        ("kettle9orbit", Context(title="Flat", parents=("Wifi password:",)), "[secret]"),
        ("It's 5150.", Context(previous="Hi! What is the garage code?"), "It's [secret]."),
        ("It's 5150.", Context(previous="What is the rent?"), "It's 5150."),
        ("Rotate these every quarter.", Context(headings=("Password",)), "Rotate these every quarter."),
    ],
)
def test_a_secret_is_known_by_what_leads_into_it(masker, text, context, masked):
    assert masker.text(text, context)[0] == masked


def test_a_secret_is_found_at_the_end_of_a_sentence_that_is_too_long_for_the_model(masker):
    assert "Plover88x" not in masker.text("we walked and we talked and " * 30 + "the wifi password is Plover88x")[0]


def test_most_unseen_sentences_are_read_rightly(masker):
    cases = [example(line) for line in lines_of("held_out.txt")]
    for has_secret in (True, False):
        right = [is_right(masker.find, case) for case in cases if bool(case.secrets) == has_secret]
        assert sum(right) >= 0.85 * len(right)


@given(st.text(max_size=30))
def test_a_token_is_masked_in_any_surroundings_and_the_text_can_be_restored(masker, around):
    text = f"{around} {TOKEN} {MASK} {around}"
    masked, secrets = masker.text(text)
    assert TOKEN not in masked
    assert restored(masked, masked, secrets) == text


def test_a_rewording_that_drops_one_mask_keeps_the_secret_of_the_other():
    masked = "The gate code is [secret] and my PIN is [secret]."
    assert restored("Now my PIN is [secret].", masked, ["5521", "0042"]) == "Now my PIN is 0042."


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("born 12 August 1887", Context(title="Erwin Schrödinger")),
        ("place_of_birth: Ljubljana", Context(title="Jože Plečnik")),
        ("Founded: 1872", Context(title="Yokohama Gasworks", headings=("Key facts",))),
        ("Budget: 40,000", Context(title="Heron")),
        ("Runtime | 141 min", Context(title="Stalker", columns=("Key", "Value"))),
        ("海拔：1545米", Context(title="泰山")),
    ],
)
def test_the_values_and_titles_of_ordinary_notes_stay_whole(masker, text, context):
    assert masker.unstored(text, context) == (text, context)


def test_in_code_a_functions_name_stays_and_its_secret_goes(masker):
    code = "Try this:\n```python\ndef rotate_keys(bucket):\n    password = {}\n    token = read_token(vault)\n```"
    assert masker.unstored(code.format('"Walnut4410"'), None)[0] == code.format('"[secret]"')


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("- uses: actions/setup-node@v4", None),
        ('window/size/scale_mode="integer"', None),
        ('df.with_columns(pl.col("depth").diff().over("well"))', None),
        ("DB_PASSWORD=blue.heron.tuesday", "blue.heron.tuesday"),
        ('api_key = "k3/Zp9x.Qw81LmT4"', "k3/Zp9x.Qw81LmT4"),
    ],
)
def test_in_code_a_path_of_plain_words_stays_unless_it_is_called_a_secret(masker, line, secret):
    text = f"Use this:\n```\n{line}\n```"
    assert masker.unstored(text, None)[0] == (text.replace(secret, "[secret]") if secret else text)
