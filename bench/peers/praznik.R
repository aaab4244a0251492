# Times one of praznik's selections of 50 columns, on one thread and on two.
# See bench/suites/peers.js.
arguments <- commandArgs(trailingOnly = TRUE)
rows <- as.integer(arguments[1])
columns <- as.integer(arguments[2])
select <- getExportedValue("praznik", arguments[4])

input <- file("stdin", "rb")
read_column <- function(...) factor(readBin(input, "double", rows, endian = "little"))
x <- list2DF(setNames(lapply(seq_len(columns), read_column), seq_len(columns)))
y <- read_column()

run <- function(threads) select(x, y, k = 50, threads = threads)
time <- function(threads) 1000 * median(replicate(3, system.time(run(threads))[["elapsed"]]))
picks <- run(2)$selection - 1
cat(time(1), time(2), picks, sep = "\n")
