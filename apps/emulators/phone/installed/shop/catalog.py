"""What never changes about a product. Its price, rating and stock are in the state."""

from typing import NamedTuple

SHADES = {"Blue": 212, "Green": 145, "Red": 2, "Amber": 38, "Violet": 268, "Rose": 335, "Teal": 182}
CATEGORIES = {
    "Audio": ("headphones", 268),
    "Kitchen": ("cooking-pot", 20),
    "Home": ("sofa", 182),
    "Office": ("laptop", 212),
    "Outdoors": ("tent", 130),
    "Fitness": ("dumbbell", 340),
}
# A name, an icon, a usual price in dollars and a description.
LISTINGS = {
    "Audio": [
        ("Hush Headphones", "headphones", 129, "Over-ear comfort with noise cancelling and 40 hours of play."),
        ("Pebble Speaker", "speaker", 49, "A splash-proof speaker that fits in a coat pocket."),
        ("Studio Microphone", "mic", 89, "A warm, clear voice for calls, streams and podcasts."),
        ("Retro Radio", "radio", 59, "FM and digital stations in a walnut-trimmed case."),
        ("Vinyl Turntable", "disc-3", 179, "Belt drive, two speeds and a built-in preamp."),
        ("Travel Guitar", "guitar", 149, "A three-quarter body with a padded gig bag."),
        ("Practice Drum", "drum", 39, "A quiet mesh head for playing late at night."),
        ("Call Headset", "headset", 69, "Light enough to wear all day, with a flip-to-mute arm."),
    ],
    "Kitchen": [
        ("Enamel Stockpot", "cooking-pot", 64, "Five liters, for any hob and for the oven."),
        ("Stoneware Mug", "coffee", 14, "A speckled glaze and a handle that stays cool."),
        ("Compact Microwave", "microwave", 99, "Twenty liters and six programs in a small footprint."),
        ("Cutlery Set", "utensils", 42, "Sixteen pieces of brushed steel, safe in the dishwasher."),
        ("Ramen Bowl", "soup", 18, "Deep, wide and notched to rest your chopsticks."),
        ("Baking Scale", "scale", 24, "Weighs to the gram, up to five kilos."),
        ("Mini Fridge", "refrigerator", 139, "Whisper-quiet cooling with a small freezer shelf."),
        ("Iced Tea Tumbler", "cup-soda", 16, "Double walls keep a drink cold all afternoon."),
    ],
    "Home": [
        ("Linen Table Lamp", "lamp", 45, "A soft, even glow through a woven shade."),
        ("Reading Armchair", "armchair", 289, "A deep seat and washable covers on an oak frame."),
        ("Sunrise Alarm Clock", "alarm-clock", 35, "Wakes you with light that rises over half an hour."),
        ("Breeze Desk Fan", "fan", 29, "Three speeds, and hardly a sound on the lowest."),
        ("Ceramic Planter", "sprout", 22, "A hidden saucer keeps windowsills dry."),
        ("Cloud Sofa", "sofa", 549, "Seats three, and comes in boxes that fit the stairs."),
        ("Quilted Bedspread", "bed-double", 79, "Stonewashed cotton for a double bed."),
        ("Smart Bulb", "lightbulb", 12, "Dims from daylight to candlelight."),
    ],
    "Office": [
        ("Clicky Keyboard", "keyboard", 85, "Tactile switches, and pairs with three devices."),
        ("Glide Mouse", "mouse", 32, "Silent buttons and a month on one charge."),
        ("Wide Monitor", "monitor", 249, "Twenty-nine inches on a stand that tilts and turns."),
        ("Dotted Journal", "notebook", 15, "Thick pages that lie flat and take any ink."),
        ("Photo Printer", "printer", 119, "Borderless prints straight from your phone."),
        ("Fountain Pen", "pen-tool", 27, "A smooth steel nib, with six cartridges."),
        ("Architect Lamp", "lamp-desk", 54, "A jointed arm puts the light where you work."),
        ("Canvas Briefcase", "briefcase", 74, "Waxed canvas with a padded laptop sleeve."),
    ],
    "Outdoors": [
        ("Ridge Tent", "tent", 159, "Sleeps two and goes up in five minutes."),
        ("Trail Backpack", "backpack", 68, "Twenty-eight liters, with a rain cover in the base."),
        ("Beam Flashlight", "flashlight", 21, "Rechargeable, and bright to two hundred meters."),
        ("Field Binoculars", "binoculars", 95, "Eight times closer, sealed against fog and rain."),
        ("Pocket Compass", "compass", 13, "A steady needle and a dial that glows at dusk."),
        ("Storm Umbrella", "umbrella", 26, "A vented canopy that stays the right way out."),
        ("Camp Knife", "pocket-knife", 34, "Nine tools that fold into one handle."),
        ("Cabin Suitcase", "luggage", 115, "A hard shell on four quiet wheels."),
    ],
    "Fitness": [
        ("Hex Dumbbells", "dumbbell", 48, "A rubber-coated pair that will not roll away."),
        ("City Bike", "bike", 429, "Seven gears, with mudguards and lights fitted."),
        ("Pulse Watch", "watch", 135, "Tracks runs, swims and sleep for ten days."),
        ("Running Shirt", "shirt", 28, "Dries fast, with flat seams and reflective trim."),
        ("Beach Volleyball", "volleyball", 19, "Soft to the touch and stitched to last."),
        ("Interval Timer", "timer", 17, "Big digits and a loud beep for any workout."),
        ("Sport Sunglasses", "glasses", 44, "Polarized lenses in a frame that stays put."),
        ("Iron Kettlebell", "weight", 37, "Twelve kilos, cast in one piece."),
    ],
}


class Product(NamedTuple):
    name: str
    category: str
    icon: str
    dollars: int
    blurb: str
    colors: tuple[str, ...]


def _products() -> dict[str, Product]:
    made: dict[str, Product] = {}
    palette = list(SHADES)
    for category, listings in LISTINGS.items():
        for name, icon, dollars, blurb in listings:
            colors = tuple(palette[(3 * len(made) + 2 * step) % len(palette)] for step in range(3))
            made[name.lower().replace(" ", "-")] = Product(name, category, icon, dollars, blurb, colors)
    return made


PRODUCTS = _products()
