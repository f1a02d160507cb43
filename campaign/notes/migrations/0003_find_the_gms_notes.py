from django.db import migrations

from campaign.notes.upgrading import mark_gms_notes


def find_the_gms_notes(apps, schema_editor):
    """Undo rows are mended too, or undoing a reveal could hand a GM's note back to its writer."""
    database = schema_editor.connection.alias if schema_editor else "default"
    notes, entries, records = (
        apps.get_model(name).objects.using(database)
        for name in ("notes.Note", "journal.Entry", "journal.RowChange")
    )
    mark_gms_notes(notes, entries)
    of_gms = records.filter(model="notes.note", row_id__in=notes.filter(by_gm=True).values("id"))
    for record in list(of_gms.filter(before__has_key="audience")):
        for values in (record.before, record.after):
            if values["audience"] != "all":
                values["audience"] = "gm"
        record.save(update_fields=["before", "after"])


class Migration(migrations.Migration):
    dependencies = [("notes", "0002_note_by_gm"), ("journal", "0002_game_night")]

    operations = [migrations.RunPython(find_the_gms_notes, migrations.RunPython.noop)]
