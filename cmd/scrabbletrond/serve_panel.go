package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/scrabbletron/scrabbletron/display"
	"github.com/scrabbletron/scrabbletron/internal/mqtt"
	"github.com/scrabbletron/scrabbletron/internal/panel"
	"github.com/scrabbletron/scrabbletron/internal/wire"
)

// A panelClient is the panel as a client of the embedded broker. It runs only
// when a message, a key or the panel's own timer calls for it.
type panelClient struct {
	mu        sync.Mutex
	panel     *panel.Panel
	client    *mqtt.Client
	timer     *time.Timer
	published []byte
	closed    bool
}

// decoded is a handler for JSON messages. What does not decode is dropped.
func decoded[T any](take func(T)) func(mqtt.Message) {
	return func(m mqtt.Message) {
		var value T
		if json.Unmarshal(m.Payload, &value) == nil {
			take(value)
		}
	}
}

func toPanel[T any](c *panelClient, method func(*panel.Panel, T)) func(mqtt.Message) {
	return decoded(func(value T) { c.update(func(p *panel.Panel) { method(p, value) }) })
}

func (c *panelClient) connect(link *mqtt.Link, config panel.Config, log *slog.Logger) {
	c.mu.Lock()
	defer c.mu.Unlock()
	config.Send = func(command wire.Command) {
		payload, _ := json.Marshal(command) // it holds only text and numbers
		c.client.Publish(wire.TopicCmd, payload, false)
	}
	c.panel = panel.New(config)
	c.timer = time.AfterFunc(0, func() { c.update(func(*panel.Panel) {}) })
	c.client = link.Client(mqtt.ClientOptions{Log: log, Subscribe: map[string]func(mqtt.Message){
		wire.TopicState:  toPanel(c, (*panel.Panel).SetState),
		wire.TopicHands:  toPanel(c, (*panel.Panel).SetHands),
		wire.TopicReply:  toPanel(c, (*panel.Panel).Reply),
		wire.TopicInfo:   toPanel(c, (*panel.Panel).SetInfo),
		wire.TopicRoster: toPanel(c, (*panel.Panel).SetRoster),
	}})
}

func (c *panelClient) press(key string) { c.update(func(p *panel.Panel) { p.Press(key) }) }

// update changes the panel, and publishes its screen if that has changed.
func (c *panelClient) update(change func(*panel.Panel)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	change(c.panel)
	c.publish(c.panel.Screen())
	if wait, due := c.panel.NextChange(); due {
		c.timer.Reset(wait)
	}
}

func (c *panelClient) publish(screen display.Screen) {
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false) // a microcontroller's parser may not know \u
	if encoder.Encode(screen) == nil && !bytes.Equal(payload.Bytes(), c.published) {
		c.published = payload.Bytes()
		c.client.Publish(wire.TopicScreen, bytes.TrimSpace(c.published), true)
	}
}

// close leaves a last screen behind, and returns it.
func (c *panelClient) close() display.Screen {
	c.mu.Lock()
	last := c.panel.Stopped()
	c.publish(last)
	c.closed = true
	c.timer.Stop()
	c.mu.Unlock()
	c.client.Close()
	return last
}

// inviter prints each new joining code in a terminal, where there is no keypad to ask for it.
func inviter(terminal io.Writer) func(wire.Info) {
	printed := ""
	return func(info wire.Info) {
		if info.JoinURL == "" || info.JoinURL == printed {
			return
		}
		printed = info.JoinURL
		code, _ := display.QR(info.JoinURL) // the address is printed in any case
		screen := display.Screen{Title: "Seat code " + info.JoinCode, QR: code}
		_, _ = fmt.Fprintf(terminal, "%sPhones join at %s\n", screen, info.JoinURL)
	}
}
