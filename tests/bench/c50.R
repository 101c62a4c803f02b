# Fits C5.0 to a CSV whose last column is the class, and prints the seconds of each run's C call alone.
# Usage: Rscript c50.R FILE RUNS KINDS, where KINDS has n for each numeric column and f for each other.
suppressMessages(library(C50))
given <- commandArgs(TRUE)
kinds <- c(n = "numeric", f = "factor")[strsplit(given[3], "")[[1]]]
data <- read.csv(given[1], colClasses = unname(kinds), na.strings = "")
x <- Filter(function(column) length(unique(na.omit(column))) > 1, data[-ncol(data)])

timed <- function(...) {
  arguments <- list(...)
  for (run in seq_len(as.integer(given[2]))) {
    start <- Sys.time()
    result <- do.call(base::.C, arguments)
    cat(as.numeric(Sys.time() - start, units = "secs"), "\n")
  }
  result
}
fit <- C50:::C5.0.default
environment(fit) <- list2env(list(.C = timed), parent = asNamespace("C50"))
invisible(fit(x, data[[ncol(data)]]))
