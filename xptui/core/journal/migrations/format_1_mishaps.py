"""Format 1 lists a student's mishap dice without saying which lesson each was for. This works that out."""

from xptui.core.journal.migrations.format_1_cells import Json


def follow_lessons(event: Json, risky: Json) -> None:
    """Keep, for each student, the skill of every dangerous lesson by its weekday and start."""
    lesson = event["lesson"]
    for student in lesson["students"]:
        if event.get("character") in (None, student["character"]):
            own = risky.setdefault(student["character"], {})
            for weekday in lesson["days"]:
                own.pop((weekday, lesson["start"]), None)
                if event["type"] == "percentile.LessonPlanned" and (lesson.get("danger") or lesson.get("partner")):
                    own[weekday, lesson["start"]] = student["skill"]


def mishap_risks(trained: Json, events: list[Json], risky: Json) -> Json:
    """Nothing if a lesson was missed, since then it is not known which."""
    first, own, dice = trained["day"], sorted(risky.get(trained["character"], {}).items()), len(trained["dice"])
    days = sum(each["days"] for each in events if each["type"] == "DaysPassed" and each["day"] == first)
    studied = {each["skill"] for each in trained.get("skills", ())}
    lessons = [
        [day, start, 1]
        for day in range(first, first + min(days, 7 * (dice + 1)))
        for (weekday, start), skill in own
        if weekday == (day - 1) % 7 and skill in studied
    ]
    hurt = [
        each["mishap"]["day"]
        for each in events
        if each["type"] == "percentile.MishapMet" and each["character"] == trained["character"]
    ]
    ends_in_a_mishap = len(lessons) > dice and lessons[dice - 1][0] in hurt
    return {"risks": lessons[:dice]} if len(lessons) == dice or ends_in_a_mishap else {}
