"""A CSV, TSV, xlsx or ods file in; its headings and the rows that are cards out."""
