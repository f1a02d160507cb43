from django.db import migrations


def give_vehicles_their_rows(apps, schema_editor):
    """A vehicle was only a sheet. That stays as it is, so its old entries can still be undone."""
    sheets, vehicle = apps.get_model("genesys_sheets", "Sheet"), apps.get_model("genesys_sheets", "Vehicle")
    alias = schema_editor.connection.alias
    ids = sheets.objects.using(alias).filter(kind="vehicle").values_list("pk", flat=True)
    vehicle.objects.using(alias).bulk_create(vehicle(sheet_id=each) for each in ids)


class Migration(migrations.Migration):
    dependencies = [("genesys_sheets", "0006_scenes")]

    operations = [migrations.RunPython(give_vehicles_their_rows, migrations.RunPython.noop)]
