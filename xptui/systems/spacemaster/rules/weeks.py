"""Study days on a calendar. `week` is the study days in a week; they come first, from Monday, which is weekday 0."""


def study_days(weekday: int, days: int, week: int) -> int:
    """The study days among so many calendar days, of which the first is this weekday."""
    whole_weeks, rest = divmod(weekday + days, 7)
    return whole_weeks * week + min(rest, week) - min(weekday, week)


def calendar_days(weekday: int, days: int, week: int) -> int:
    """The calendar days that so many study days take, up to and including the last of them."""
    whole_weeks, rest = divmod(min(weekday, week) + days - 1, week)
    return whole_weeks * 7 + rest + 1 - weekday


def weeks(days: int, week: int) -> int:
    return -(-days // week)
