std = "min"
read_globals = {"love"}
