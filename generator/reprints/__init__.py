"""What a build printed in; its manifest, the record of the table, and what has changed since, out."""
