import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.privacy.details import identifying_details
from app.privacy.secrets import mask

# Put together here, so that no scanner takes this file for a leak.
TOKEN = "gh" + "p_" + "Ab3" * 12
PEM = "-----BEGIN RSA PRIVATE" + " KEY-----\nMIIB\nAAAA\n-----END RSA PRIVATE" + " KEY-----"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (f"Deploy with {TOKEN}.", "Deploy with [secret]."),
        (f"密钥{TOKEN}别外传", "密钥[secret]别外传"),
        (f"Key:\n{PEM}\nends", "Key:\n[secret]\nends"),
        ("The router password is tulip-harbour-9.", "The router password is [secret]."),
        ("My password for the bank is Marmalade, I think", "My password for the bank is [secret], I think"),
        ('passphrase: "three small words"', "passphrase: [secret]"),
        ("MAILER_API_KEY=9f8e7d6c5b4a", "MAILER_API_KEY=[secret]"),
        ("mysql://shop:s3cr3t@db/orders", "mysql://shop:[secret]@db/orders"),
        ("Authorization: Bearer abcDEF123456abcDEF", "Authorization: Bearer [secret]"),
        ("The gate code is 5521 and my PIN 0042", "The gate code is [secret] and my PIN [secret]"),
        ("邮箱密码是qing2024lan，记住", "邮箱密码是[secret]，记住"),
        ("Card 4111 1111 1111 1111 expires soon", "Card [secret] expires soon"),
    ],
)
def test_only_the_secret_is_masked(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "The password is stored in the safe.",
        "The secret is patience, and the token was rejected.",
        "Ticket OPS-2291 was fixed in commit 9f8e7d6c5b4a3f2e1d0c.",
        "The task-force sk-learn-pipeline-notes are ready.",
        "Parcel 4111 1111 1111 1112 arrives on 2026-03-14.",
    ],
)
def test_ordinary_text_stays(text):
    assert mask(text) == text


@given(st.text())
def test_a_token_is_masked_in_any_surroundings(around):
    assert TOKEN not in mask(f"{around} {TOKEN} {around}")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Write to t.quill@mail.test", True),
        ("Runs on build7.corp", True),
        ("Deliver to 9 Tanner Row", True),
        ("送到梧桐路12号", True),
        ("Ring +44 20 7946 0000", True),
        ("Member QX7741902", True),
        ("China had 1,411,750,000 people in 2022, or 1411750000.", False),
        ("The Boeing 737-800 first flew on 1997-07-31.", False),
        ("Mozart (1756-1791) wrote K. 626.", False),
    ],
)
def test_identifying_details_are_told_from_public_figures(text, found):
    assert bool(identifying_details(text)) == found
