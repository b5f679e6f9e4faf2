from random import Random

from apps.emulators.device import Json
from apps.emulators.phone.installed.notes.logic import BLANK, COLORS
from apps.emulators.phone.lettering import DAY, WEEKDAYS

PEOPLE = ("Amara", "Bruno", "Chloe", "Dmitri", "Esme", "Farid", "Greta", "Hiro", "Imani", "Jonas", "Keira", "Mateo")
# By folder: titles, and texts in which each note's own {code}, {person}, {day} and {small} number are filled in.
TEXTS = {
    "Personal": {
        "Gym membership": "Renews every January.\nLocker code: {code}\nSpin class is on {day} evenings.",
        "Dentist visit": "Ask about the night guard.\nReference number: {code}\nBring the insurance card.",
        "Gift ideas": "A pottery class for {person}.\nWool socks for Dad.\nA rattle for the baby.",
        "Books to read": "Finish the island mystery first.\nRecommended by: {person}\nLibrary closes at 6 on {day}.",
        "Running log": "Easy {small} km along the river.\nLeft knee felt fine.\nTry the hill route next {day}.",
        "Birthday plans": "Picnic if it stays dry.\nCake ordered by: {person}\nAbout {small} guests so far.",
    },
    "Work": {
        "Team meeting": "Launch moves back one week.\nMinutes taken by: {person}\nNext review is on {day}.",
        "Quarterly goals": "Cut the support backlog in half.\nHire {small} testers.\nRewrite the onboarding guide.",
        "Printer setup": "Use the one by the kitchen.\nAccess code: {code}\nColor needs approval from {person}.",
        "Interview questions": "Describe a project that went wrong.\nHow do you take feedback?\nLeave time at the end.",
        "Expense report": "Taxi and two client lunches.\nApproved by: {person}\nCost center: {code}",
        "Talk outline": "Open with the customer story.\nKeep it to {small} slides.\nRehearse on {day}.",
    },
    "Home": {
        "Boiler service": "The pressure drops overnight.\nEngineer: {person}\nJob number: {code}",
        "Garden plan": "Tomatoes along the south fence.\nPlant {small} lavender bushes.\nWater deeply every {day}.",
        "Paint colors": "Sage for the hallway.\nWarm white for the ceilings.\nBuy {small} liters in all.",
        "Storage unit": "Second floor, past the lift.\nGate code: {code}\nSpare key is with: {person}",
        "Bin collection": "Recycling goes out on {day}.\nGlass once a month.\nGarden waste needs a sticker.",
    },
    "Travel": {
        "Lisbon trip": "Guesthouse near the old tram line.\nBooking number: {code}\nStaying {small} nights.",
        "Cabin weekend": "Leave before the traffic starts.\nKey box code: {code}\nDriver: {person}",
        "Kyoto ideas": "Temples early, before the crowds.\nRent bikes by the river.\nAsk {person} about the tea house.",
        "Car rental": "Pick up at the north terminal.\nConfirmation number: {code}\nReturn it with a full tank.",
    },
    "Recipes": {
        "Lentil soup": "Soften an onion and two carrots.\nAdd lentils, stock and cumin.\nFinish with lemon.",
        "Banana bread": "Mash three ripe bananas.\nFold in flour, butter and walnuts.\nRecipe from: {person}",
        "Pizza dough": "Flour, water, salt and a little yeast.\nRest for {small} hours.\nBake as hot as it goes.",
    },
}
CHECKLISTS = {
    "Groceries": ("Home", "Apples, Butter, Coffee, Eggs, Honey, Lemons, Oat milk, Rice, Spinach, Yogurt"),
    "Packing list": ("Travel", "Adapter, Charger, Earplugs, Passport, Rain jacket, Sandals, Sunscreen, Toothbrush"),
    "Weekend chores": ("Home", "Clean the oven, Fix the gate, Iron shirts, Mow the lawn, Sort the mail, Wash the car"),
    "Launch checklist": ("Work", "Brief support, Check links, Draft the email, Freeze the build, Update prices"),
}
TRASHED = {
    "Old address": ("Personal", "Flat 4, above the bakery.\nForward the mail until spring."),
    "Draft speech": ("Personal", "Thank everyone for coming.\nTell the canoe story."),
    "Sprint retro": ("Work", "Fewer meetings went well.\nReviews still take too long."),
    "Ferry times": ("Travel", "First boat at 7:40.\nNo crossings in high wind."),
    "Plum jam": ("Recipes", "Equal weights of fruit and sugar.\nBoil until it wrinkles."),
}


def seed(dice: Random, now: int) -> Json:
    made: list[Json] = []
    for folder, texts in TEXTS.items():
        for title in dice.sample(list(texts), len(texts) - dice.randrange(2)):
            body = texts[title].format(
                code=dice.randrange(1000, 10_000),
                person=dice.choice(PEOPLE),
                day=dice.choice(WEEKDAYS),
                small=dice.randrange(3, 15),
            )
            made.append({"title": title, "body": body, "folder": folder})
    for title, (folder, items) in CHECKLISTS.items():
        chosen = dice.sample(items.split(", "), items.count(","))
        made.append({"title": title, "folder": folder, "items": {item: n < 2 for n, item in enumerate(chosen)}})
    for note in dice.sample(made, 2):
        note["pinned"] = True
    for note in dice.sample(made, 9):
        note["color"] = dice.choice(list(COLORS)[1:])
    for title in dice.sample(list(TRASHED), 4):
        made.append({"title": title, "folder": TRASHED[title][0], "body": TRASHED[title][1], "trashed": True})
    notes = {
        f"n{number}": BLANK | {"items": {}, "edited": now - dice.randrange(DAY, 80 * DAY)} | note
        for number, note in enumerate(made, 1)
    }
    return {"notes": notes, "folders": dict.fromkeys(TEXTS, True)}
