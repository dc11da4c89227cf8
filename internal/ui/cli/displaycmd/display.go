// Package displaycmd shows a table's screen on another machine.
package displaycmd

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/remote/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// maxScreenBytes is far more than the fullest screen, a QR code, takes.
const maxScreenBytes = 16 << 10

// Follow shows each screen that the table publishes until ctx ends, and then an empty one. It outlasts a broker that
// is away, and fails only if the broker's settings are malformed.
func Follow(ctx context.Context, broker mqtt.Remote, table string, show func(display.Screen), log *slog.Logger) error {
	// What was on the screen may be a rack or a score long out of date.
	waiting := display.Screen{Title: "Scrabbletron", Lines: display.Wrap("Waiting for the table…"), Dim: true}
	show(waiting)
	client, err := mqtt.Dial(broker, mqtt.ClientOptions{
		Prefix: api.Prefix(table), Log: log,
		Subscribe: map[string]func(mqtt.Message){api.TopicScreen: func(m mqtt.Message) {
			var screen display.Screen
			if len(m.Payload) <= maxScreenBytes && json.Unmarshal(m.Payload, &screen) == nil {
				show(screen)
			}
		}},
		Connected: func(up bool) {
			if !up {
				show(waiting)
			}
		},
	})
	if err != nil {
		return err
	}
	<-ctx.Done()
	client.Close()
	show(display.Screen{})
	return nil
}
