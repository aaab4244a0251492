# Rscript boruta.R TARGET < table.csv: prints the processor milliseconds of Boruta, with its default
# settings, on one thread.
suppressMessages(library(Boruta))
target <- commandArgs(trailingOnly = TRUE)[1]
table <- read.csv(file("stdin"), stringsAsFactors = TRUE)
set.seed(1)
time <- system.time(Boruta(table[names(table) != target], factor(table[[target]]), num.threads = 1))
cat(1000 * (time[["user.self"]] + time[["sys.self"]]), "\n")
