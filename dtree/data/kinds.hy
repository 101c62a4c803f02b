"What the numbers of a continuous attribute stand for, by its `kind`.

    number     themselves
    date       whole days since 1970-01-01; a value with a time of day counts as its day
    datetime   seconds since 1970-01-01 00:00 UTC; a value with no time zone is taken as UTC
    time       seconds since midnight, as the clock shows them
    duration   seconds
    ordered    positions among the attribute's `levels`, from 0

Seconds are kept to the microsecond."

(import datetime [UTC date datetime time timedelta]
        math [floor]
        dtree.data.dataset [Attribute Value])

(setv KINDS #("number" "date" "datetime" "time" "duration" "ordered")
      EPOCH (datetime 1970 1 1)
      DAY 86,400
      MICROSECOND (timedelta :microseconds 1)
      ;; In microseconds, the roundest first: a day, an hour, a quarter, a minute, a second and its parts.
      STEPS (+ (lfor seconds [DAY 3600 900 60 1] (* seconds 1,000,000)) (lfor power (range 5 -1 -1) (** 10 power))))


(defn #^ "tuple[str, float] | None" measured [#^ object value]
  "The kind of a time or duration of Python's, and its seconds. A date is the datetime of its midnight."
  (defn #^ float seconds [#^ timedelta span]
    (/ (// span MICROSECOND) 1e6))
  (cond
    (isinstance value datetime)
      #("datetime" (seconds (- value (if (is (.utcoffset value) None) EPOCH (.replace EPOCH :tzinfo UTC)))))
    (isinstance value date) #("datetime" (seconds (- value (.date EPOCH))))
    (isinstance value time) #("time" (seconds (- (datetime.combine EPOCH value None) EPOCH)))
    (isinstance value timedelta) #("duration" (seconds value))))

(defn #^ Value cut-value [#^ Attribute attribute #^ float threshold]
  "The greatest date, datetime (UTC, with no zone), time, timedelta or level that is not above `threshold`."
  (defn #^ timedelta span []
    (let [nearest (round (* threshold 1e6))]
      (* MICROSECOND (- nearest (> (/ nearest 1e6) threshold)))))
  (match attribute.kind
    "ordered" (get attribute.levels (floor threshold))
    "date" (+ (.date EPOCH) (timedelta (floor threshold)))
    "datetime" (+ EPOCH (span))
    "time" (.time (+ EPOCH (span)))
    "duration" (span)
    _ threshold))

(defn #^ str cut-text [#^ Attribute attribute #^ float threshold]
  "A cut for people, in a form that the readers take: 2.5, 2024-03-01, 2024-03-01 09:30:00, 09:30:00, 2 days 04:00:00."
  (let [value (cut-value attribute threshold)]
    (cond
      (= attribute.kind "number") (.removesuffix (repr (float threshold)) ".0")
      (isinstance value timedelta) (duration-text value)
      True (str value))))

(defn #^ str duration-text [#^ timedelta span]
  (let [size (abs span)
        days f"{size.days} day{(if (= size.days 1) "" "s")}"
        clock (str (.time (+ EPOCH (% size (timedelta 1)))))]
    (+ (if (= span size) "" "-")
       (cond  (not size.days) clock  (= clock "00:00:00") days  True f"{days} {clock}"))))

(defn #^ float neat-cut [#^ Attribute attribute #^ float low #^ float high]
  "The roundest cut with low <= cut < high, and of those the nearest to the middle. The kind is not \"number\"."
  (setv middle (/ (+ low high) 2)
        candidates (if (in attribute.kind #("date" "ordered"))
                     [(float (floor middle))]
                     (lfor step STEPS  (/ (* step (round (/ (* middle 1e6) step))) 1e6))))
  (next (gfor candidate candidates  :if (<= low candidate)  :if (< candidate high)  candidate) low))
