# Times one of praznik's selections of 50 columns. See bench/suites/peers.js.
arguments <- commandArgs(trailingOnly = TRUE)
rows <- as.integer(arguments[1])
columns <- as.integer(arguments[2])
select <- getExportedValue("praznik", arguments[4])
threads <- as.integer(arguments[5])

input <- file("stdin", "rb")
read_column <- function(...) factor(readBin(input, "double", rows, endian = "little"))
x <- list2DF(setNames(lapply(seq_len(columns), read_column), seq_len(columns)))
y <- read_column()

run <- function() select(x, y, k = 50, threads = threads)
picks <- run()$selection - 1
seconds <- replicate(3, system.time(run())[["elapsed"]])
cat(1000 * median(seconds), picks, sep = "\n")
