package keypad

import (
	"fmt"
	"strings"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// welcome is the screen of a table that has had no game yet.
func (d *Dialogue) welcome() view {
	lines := d.warnings()
	if spot := d.info.Hotspot; spot != nil {
		lines = append(lines, d.say("keypad.hotspot", "name", spot.Name, "password", spot.Password))
	}
	if d.info.URL != "" {
		lines = append(lines, d.address())
	}
	v := view{
		title: "Scrabbletron", text: strings.Join(lines, "\n"),
		options: []option{{"1", d.say("keypad.new_game"), d.openSetUp}, d.menuOption()}, unlisted: d.actions(),
	}
	if d.info.Unowned {
		v.qr = d.info.OwnerURL
	}
	return v
}

func (d *Dialogue) warnings() (lines []string) {
	for _, w := range d.state.Warnings {
		lines = append(lines, capital(d.word(w.Text, w.Wording)))
	}
	return lines
}

func (d *Dialogue) address() string {
	return strings.TrimSuffix(strings.TrimPrefix(d.info.URL, "http://"), "/")
}

// openPhones leads a phone on to the table's hotspot, if there is one, and then to a seat.
func (d *Dialogue) openPhones() {
	onWiFi := false
	d.stack = append(d.stack, page{lasts: true, view: func() view {
		if spot := d.info.Hotspot; spot != nil && !onWiFi {
			escape := strings.NewReplacer(`\`, `\\`, `;`, `\;`, `,`, `\,`, `:`, `\:`, `"`, `\"`).Replace
			return view{
				qr:       fmt.Sprintf("WIFI:T:WPA;S:%s;P:%s;;", escape(spot.Name), escape(spot.Password)),
				title:    d.say("keypad.join_wi_fi"),
				text:     spot.Name + "\n" + spot.Password,
				options:  []option{{"#", d.say("keypad.next"), func() { onWiFi = true }}},
				unlisted: []option{d.backOption()},
			}
		}
		back := []option{d.backOption()}
		if d.info.URL == "" {
			return view{title: d.say("keypad.phones"), text: d.say("keypad.no_network"), options: back}
		}
		return view{
			qr: d.info.JoinURL, title: d.say("keypad.seat_code"), big: d.info.JoinCode,
			text: d.address(), options: back,
		}
	}})
}

func (d *Dialogue) openTable() {
	options := []option{{"1", d.say("keypad.owners_code"), func() {
		d.open(func() view {
			hide := []option{{"*", d.say("keypad.hide"), d.closePages}}
			return view{
				qr: d.info.OwnerURL, title: d.say("keypad.owners_code"), big: d.info.OwnerCode,
				text: d.address(), options: hide,
			}
		})
	}}}
	if d.PowerOff != nil {
		options = append(options, option{"2", d.say("keypad.shut_down"), func() {
			d.confirm(d.say("keypad.confirm_shut_down"), d.say("keypad.is_saved"), func() {
				d.closePages()
				d.off = true
				d.PowerOff()
			})
		}})
	}
	if warnings := d.warnings(); len(warnings) > 0 {
		show := func() { d.notice = &notice{text: strings.Join(warnings, "\n")} }
		options = append(options, option{"3", d.say("keypad.warnings"), show})
	}
	size := either(d.LargeType, d.say("keypad.small_type"), d.say("keypad.large_type"))
	options = append(options, option{"4", size, func() {
		d.LargeType = !d.LargeType
		d.closePages()
	}})
	if d.may(api.CmdHandsFree) {
		label := either(d.state.HandsFree, d.say("keypad.use_button"), d.say("keypad.hands_free"))
		command := api.Command{Cmd: api.CmdHandsFree, Value: either(d.state.HandsFree, "off", "on")}
		options = append(options, option{"5", label, func() { d.do(command) }})
	}
	d.choose(d.say("keypad.table"), options...)
}
