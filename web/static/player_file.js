// In a player's offline file: opens one of the replays that it carries, each a compressed page.

for (const button of document.querySelectorAll("[data-page]")) {
  button.addEventListener("click", async () => {
    const bytes = Uint8Array.from(atob(button.dataset.page), (character) => character.charCodeAt(0));
    const page = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    document.querySelector("iframe").srcdoc = await new Response(page).text();
    document.querySelector("dialog").showModal();
  });
}
