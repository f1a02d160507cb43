"""Text for notes."""

_SENTENCE = "the harbour master owes a debt to Vorex and **will not** say why it’s *so* late, or who paid"


def prose(chance, length):
    paragraphs = (" ".join(chance.choices(_SENTENCE.split(), k=80)) for _ in range(length // 300 + 1))
    return "\n\n".join(paragraphs)[:length]
