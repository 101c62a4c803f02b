"What the numbers of a continuous attribute stand for, by its `kind`.

    number     themselves
    date       whole days since 1970-01-01; a value with a time of day counts as its day
    datetime   seconds since 1970-01-01 00:00 UTC; a value with no time zone is taken as UTC
    time       seconds since midnight, as the clock shows them
    duration   seconds
    ordered    positions among the attribute's `levels`, from 0

Seconds are kept to the microsecond, of which each has 1e6."

(import collections.abc [Hashable Iterable]
        contextlib [suppress]
        datetime [UTC date datetime time timedelta]
        math [floor]
        re
        typing [TypeAlias]
        dtree.data.dataset [Attribute Value])

(setv KINDS #("number" "date" "datetime" "time" "duration" "ordered")
      EPOCH (datetime 1970 1 1)
      ;; In seconds.
      MINUTE 60
      HOUR 3600
      DAY 86,400
      MICROSECOND (timedelta :microseconds 1)
      ;; In microseconds, the roundest first: a day, an hour, a quarter, a minute, a second and its parts.
      STEPS (+ (lfor seconds [DAY HOUR (// HOUR 4) MINUTE 1] (* seconds 1,000,000)) (lfor power (range 5 -1 -1) (** 10 power))))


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


;;; As people write them: 2024-03-25, 25/3/24 9:30 PM, 25 Mar 2024, 09:30, 2 days 04:00:00

(setv ;; A kind and its seconds, as `measured` gives them.
      #^ TypeAlias Moment "tuple[str, float]"
      MONTHS (dfor [number name] (enumerate (.split (+ "january february march april may june july "
                                                       "august september october november december")) 1)
                   ;; Sep, Sept or September.
                   size #(3 4 9)
                   (cut name size) number)
      SECONDS {"w" (* 7 DAY)  "d" DAY  "h" HOUR  "m" MINUTE  "s" 1}
      ;; The patterns stay text until they are used, since most tables have no dates.
      ZONE r"(?: ?(?:z|utc|gmt)?(?:(?P<east>[-+])(?P<zone_h>[01]\d):?(?P<zone_m>[0-5]\d)?)?)"
      CLOCK (+ r"(?P<h>[01]?\d|2[0-4])(?::(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d)(?:[.,](?P<part>\d+))?)?|(?= ?[ap]))"
               r"(?: ?(?P<half>[ap])\.?m\.?)?" ZONE)
      DATED (+ r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?(?P<day>.{6,22}?)(?:(?:t|,? |, at )" CLOCK ")?")
      ;; The spellings of a day that leave no doubt. A month stands for its first day.
      DAYS [r"(?P<y>[12]\d{3})([-/.])(?P<m>\d\d?)\2(?P<d>\d\d?)"
            r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)"
            r"(?P<y>\d{4})年(?P<m>\d\d?)月(?P<d>\d\d?)日"
            r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?P<m>[a-z]{3,9})\.?,?[-/ ]?(?P<y>\d{4}|\d\d)"
            r"(?P<m>[a-z]{3,9})\.?[-/ ](?:(?P<d>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ]))?(?P<y>\d{4})"
            r"(?P<m>[a-z]{3})-(?P<y>\d\d)"
            r"(?P<y>(?:1[5-9]|2[01])\d\d)-(?P<m>\d\d)"]
      ;; 1.2.10 is a version, not a day.
      FIGURES r"(?!\d\.\d+\.\d\d$|\d+\.\d\.\d\d$)(\d\d?)([-/.])(\d\d?)\2([12]\d{3}|\d\d)"
      SPAN r"(-?)(?:(\d{1,6}) days?(,? \+?))?(\d{1,6}):([0-5]\d):([0-5]\d(?:\.\d+)?)"
      AMOUNT r"(\d{1,9}(?:\.\d+)?) ?(weeks?|days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[wdhms])(?![a-z]),? ?")


(defn #^ "Moment | None" moment [#^ object cell #^ "str | None" [order None]]
  "What `cell` is or spells. `order` is dmy, mdy or ymd; without one, 01/02/2024 spells nothing."
  (when (or (not (isinstance cell str)) (hasattr cell "start_time"))
    ;; One of pandas' periods stands for its start.
    (return (measured (getattr cell "start_time" cell))))
  (setv text (.lower (.join " " (.split cell))))
  (or (dated text order)
      (when (setx clock (re.fullmatch CLOCK text))
        #("time" (/ (microseconds clock) 1e6)))
      (when (is-not (setx seconds (duration text)) None)
        #("duration" (round seconds 6)))))

(defn #^ "tuple[str, dict[Hashable, float]] | None" moments [#^ "Iterable[Hashable]" cells #^ str order]
  "The one kind of all `cells` and the seconds of each, or None. Among durations, 09:30:00 is one too."
  (setv #^ "set[str]" kinds (set)
        #^ "dict[Hashable, float]" seconds {})
  (for [cell cells]
    (setv found (moment cell order))
    (when (is found None)
      (return None))
    (.add kinds (get found 0))
    (setv (get seconds cell) (get found 1)))
  (when (or (not-in "datetime" kinds) (= (len kinds) 1))
    #((min kinds :default "datetime") seconds)))

(defn #^ bool depends-on-order [#^ object cell]
  (and (is (type cell) str) (bool (re.search r"(?<![-/.\d])\d\d?[-/.]\d\d?[-/.]\d\d" cell))))

(defn #^ bool may-start-with-year [#^ "Iterable[object]" cells]
  "Whether 24/03/25 could be in 2024. Not if the first figures vary as days do and the last as years do."
  (setv found (lfor cell cells  :if (depends-on-order cell)  (re.search r"(?<!\d)(\d\d)[-/.]\d\d?[-/.](\d\d)(?!\d)" (str cell)))
        [years days] (gfor group [1 2] (sfor each found :if each (int (get each group)))))
  (and (all found)
       ;; Five years are a likely span. A series of months keeps to their first or last days.
       (or (<= (len years) (max (len days) 5)) (> (max years) 31) (in (max days) [1 31]))))

(defn #^ "Moment | None" dated [#^ str text #^ "str | None" order]
  (setv parts (re.fullmatch DATED text)
        day (when parts (day-of (get parts "day") order)))
  (when (and parts day)
    (let [zone (+ (* HOUR (int (or (get parts "zone_h") 0))) (* MINUTE (int (or (get parts "zone_m") 0))))
          midnight (- (* DAY (. (- day (.date EPOCH)) days)) (if (= (get parts "east") "-") (- zone) zone))]
      #("datetime" (/ (+ (* midnight 1,000,000) (microseconds parts)) 1e6)))))

(defn #^ "date | None" day-of [#^ str text #^ "str | None" order]
  (for [pattern DAYS  :setv found (re.fullmatch pattern text)  :if found]
    (return (calendar-day (.groupdict found))))
  (setv figures (re.fullmatch FIGURES text))
  (when figures
    ;; Whoever writes 01.02.2024 means February.
    (let [usual (or order (when (= (get figures 2) ".") "dmy"))
          days (sfor each (if usual [usual] ["dmy" "mdy"])
                     (calendar-day (dict (zip each (.group figures 1 3 4) :strict True))))]
      (.discard days None)
      (when (= (len days) 1) (.pop days)))))

(defn #^ "date | None" calendar-day [#^ "dict[str, str]" parts]
  "Two figures are a year from 1950 to 2049."
  (setv year (int (get parts "y"))
        month (get parts "m"))
  (with [(suppress ValueError)]
    (return (date (+ year (cond  (> year 99) 0  (> year 49) 1900  True 2000))
                  (or (.get MONTHS month) (int month))
                  (int (or (.get parts "d") 1)))))
  None)

(defn #^ int microseconds [#^ "re.Match[str]" clock]
  "Since midnight."
  (let [[hour minute second] (gfor part (.group clock "h" "m" "s") (int (or part 0)))
        hours (if (get clock "half") (+ (% hour 12) (* 12 (= (get clock "half") "p"))) hour)]
    (+ (* 1,000,000 (+ (* HOUR hours) (* MINUTE minute) second))
       (int (.ljust (cut (or (get clock "part") "") 6) 6 "0")))))

(defn #^ "float | None" duration [#^ str text]
  "The seconds in 36:00:00, 1 day 12:00:00, 1h 30m, 90 minutes or ISO's PT1H30M."
  (setv span (re.fullmatch SPAN text)
        sign (if (.startswith text "-") -1 1))
  (when span
    (let [days (* DAY (int (or (get span 2) 0)))
          clock (+ (* HOUR (int (get span 4))) (* MINUTE (int (get span 5))) (float (get span 6)))]
      ;; Python and pandas write -1 hour as -1 day, 23:00:00.
      (return (if (.strip (or (get span 3) "")) (+ (* sign days) clock) (* sign (+ days clock))))))
  (setv bare (.removeprefix text "-")
        iso (re.fullmatch r"p(\d+d)?t(.+)" bare)
        words (if iso (+ (or (get iso 1) "") (get iso 2)) bare)
        amounts (re.findall AMOUNT words))
  ;; Alone, 5m may be metres and 12d a flat.
  (when (and amounts (not (re.sub AMOUNT "" words)) (or iso (> (len amounts) 1) (> (len (get amounts 0 1)) 1)))
    (* sign (sum (gfor [size unit] amounts (* (float size) (get SECONDS (get unit 0))))))))
