package api

// Info is how phones reach the table. It holds codes, so it is private.
type Info struct {
	URL       string   `json:"url,omitempty"`      // the dashboard; empty when it is off or there is no network
	JoinURL   string   `json:"join_url,omitempty"` // for the QR code: takes a seat with no typing
	JoinCode  string   `json:"join_code,omitempty"`
	OwnerCode string   `json:"owner_code,omitempty"`
	Hotspot   *Hotspot `json:"hotspot,omitempty"`

	OwnerURL string `json:"owner_url,omitempty"` // for the QR code: makes a phone the owner with no typing
	Unowned  bool   `json:"unowned,omitempty"`   // no phone has been the owner yet, so OwnerURL leads to the guide
}

// A Hotspot is the table's own Wi-Fi network.
type Hotspot struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

// A Finding is the result of one of doctor's checks, in English.
type Finding struct {
	Check  string `json:"check"`
	Status string `json:"status"` // ok, FAIL or skip
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"` // for a failure
}
