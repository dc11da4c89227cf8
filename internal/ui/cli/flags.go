package cli

import (
	"flag"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"
)

// libraryFlags presents a FlagSet to the library, which can itself adopt only the global one.
func libraryFlags(set *flag.FlagSet) (flags []urfave.Flag) {
	set.VisitAll(func(f *flag.Flag) {
		isZero := slices.Contains([]string{"", "false", "0", "0s"}, f.DefValue)
		generic := &urfave.GenericFlag{Name: f.Name, Usage: f.Usage, Value: flagValue{set, f}, HideDefault: isZero}
		if !isZero {
			generic.DefaultText = f.DefValue
		}
		flags = append(flags, libraryFlag{generic, f})
	})
	return flags
}

// A flagValue sets a flag through its FlagSet, so that the set's Visit knows it was given.
type flagValue struct {
	set  *flag.FlagSet
	flag *flag.Flag
}

func (v flagValue) Set(text string) error { return v.set.Set(v.flag.Name, text) }
func (v flagValue) Get() any              { return v }
func (v flagValue) String() string        { return v.flag.Value.String() }

func (v flagValue) IsBoolFlag() bool {
	b, ok := v.flag.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// A libraryFlag tells the help and the manual page what a GenericFlag does not know.
type libraryFlag struct {
	*urfave.GenericFlag
	flag *flag.Flag
}

func (f libraryFlag) TakesValue() bool { return !flagValue{flag: f.flag}.IsBoolFlag() }
func (f libraryFlag) GetValue() string { return f.DefaultText }

func (f libraryFlag) TypeName() string {
	name, _ := flag.UnquoteUsage(f.flag)
	return name
}

// String puts the description under the flag, as two columns do not fit a terminal.
func (f libraryFlag) String() string { return strings.Replace(urfave.FlagStringer(f), "\t", "\n", 1) }
