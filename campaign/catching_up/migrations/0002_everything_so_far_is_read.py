from django.db import migrations


def start_at_the_present(apps, schema_editor):
    database = schema_editor.connection.alias
    seats, place = apps.get_model("people.Seat").objects.using(database), apps.get_model("catching_up.Place")
    places = (place(seat_id=pk, version=now) for pk, now in seats.values_list("pk", "campaign__version"))
    place.objects.using(database).bulk_create(places, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("catching_up", "0001_initial")]

    operations = [migrations.RunPython(start_at_the_present, migrations.RunPython.noop)]
