// Package doctor examines a table, says what to do about whatever is wrong, and
// packs what it found for a bug report. It changes nothing.
package doctor

import (
	"fmt"
	"slices"
	"strings"
)

// A Status is how a check came out.
type Status string

// The statuses.
const (
	Passed  Status = "ok"
	Failed  Status = "FAIL"
	Skipped Status = "skip"
)

// A Finding is the result of one check.
type Finding struct {
	Check  string
	Status Status
	Detail string
	Remedy string // for a failure
}

// Pass is a finding that all is well.
func Pass(check, detail string) Finding { return Finding{check, Passed, detail, ""} }

// Skip is a finding that a check does not apply, or could not be made.
func Skip(check, why string) Finding { return Finding{check, Skipped, why, ""} }

// Fail is a finding that something is wrong.
func Fail(check, detail, remedy string) Finding { return Finding{check, Failed, detail, remedy} }

// Judge passes with detail, or fails with err and the remedy.
func Judge(check, detail string, err error, remedy string) Finding {
	if err != nil {
		return Fail(check, err.Error(), remedy)
	}
	return Pass(check, detail)
}

func (f Finding) String() string {
	const margin = "\n                  "
	text := fmt.Sprintf("%-4s  %-11s %s", f.Status, f.Check, strings.ReplaceAll(f.Detail, "\n", margin))
	if f.Remedy != "" {
		text += margin + "-> " + f.Remedy
	}
	return text
}

// Healthy reports whether no check failed.
func Healthy(findings []Finding) bool {
	return !slices.ContainsFunc(findings, func(f Finding) bool { return f.Status == Failed })
}
