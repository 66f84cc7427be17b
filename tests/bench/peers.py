"""The Textual apps that xptui is measured beside: the text that shows each has started, and its command."""


def posting(lab):
    return "Collection", lab.peer("posting")


def harlequin(lab):
    return "Query Editor", lab.peer("harlequin")
