"""The English words that may, and may not, stand around the number of an answer."""

import re

CURRENCY_CODE = r"Rs\.?|USD|EUR|GBP|INR|US(?=\$)"
SEPARATOR = r"\sand\s(?=[-$\d])(?!\d+/)"

# What follows the digits and is no unit: with it dropped, the number would be another.
CHANGES_VALUE = re.compile(
    r"\A\s*(?:[kKMB]|[mbt]n|mil|mln|bil)\b(?![/-])|\A\s*[abeijnxyzT]\.?\Z"
    r"|(?i:\A\s*(?:dozens?|doz|gross|grand|tens|quarters?|halves|third|[a-z]*(?:[fnx]|ur|gh|ie)ths?"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|(?:jan|febr)uary|march|april|june|july"
    r"|august|october|(?:sept|nov|dec)ember)\b(?<!month)(?<!months)(?<!lengths))"
    r"|(?i:\b(?:pi|sqrt|root|factorial|repeating|recurring|remainder|or|not)\b)"
    r"|(?i:\A\s*(?:squared|cubed)\b)"
)
# One amount in two units, which must not pass for two answers.
TWO_UNITS = re.compile(
    r"(?i)\b(?:hours?|hrs?|minutes?|years?|weeks?|feet|foot|ft|pounds?|lbs?|dollars?)(?:,| and) \d+"
    r" ?(?:min(?:ute)?|sec(?:ond)?|month|day|inch(?:e)?|in|ounce|oz|cent|pence)s?\b"
)
