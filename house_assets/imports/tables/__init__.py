# Placeholder so that the import command loads. Helper "tables": overwrite this file.
TableReading = read_table = None
