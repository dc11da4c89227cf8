package main

import (
	"context"
	"flag"

	"github.com/scrabbletron/scrabbletron/internal/host/system"
	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/ui/speech"
)

// languageFlags are serve's settings for how the table addresses its players.
type languageFlags struct {
	locale    message.Locale
	speech    autoSwitch
	largeType bool
}

func (f *languageFlags) declare(flags *flag.FlagSet) {
	f.speech = "auto"
	flags.Var(&f.locale, "locale", "the `language` of the display, speech and MQTT texts, such as de; "+
		"by default the display and speech follow the game, and MQTT is in English")
	flags.Var(&f.speech, "speech", "`whether` to say plays and questions aloud: on, off, or auto for on a Raspberry Pi")
	flags.BoolVar(&f.largeType, "large-type", false, "start with large type on an OLED")
}

func (f *languageFlags) start(ctx context.Context, d *daemon) {
	if f.speech.on(system.RaspberryPi() != "") {
		d.speaker = speech.New(f.locale, d.log)
		d.goUntilStopped(ctx, d.speaker.Run)
		d.onStop(d.table.Subscribe(d.speaker.Update))
	}
}
