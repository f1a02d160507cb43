from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notes", "0001_game_night")]

    operations = [
        migrations.AddField(
            model_name="note",
            name="by_gm",
            field=models.BooleanField(
                default=False, help_text="It belongs to the GMs, whatever becomes of its author."
            ),
        ),
    ]
