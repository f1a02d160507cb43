// A phone's photo can be a larger file than the server takes. It is made smaller here before it is sent.

{
  const SIDE = 2400;

  const smaller = async (file) => {
    const picture = await createImageBitmap(file);
    const scale = Math.min(SIDE / Math.max(picture.width, picture.height), 1);
    const [width, height] = [picture.width, picture.height].map((length) => Math.ceil(length * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(picture, 0, 0, width, height);
    picture.close();
    const type = /png|webp/.test(file.type) ? "image/webp" : "image/jpeg"; // these may have clear parts
    return new File([await new Promise((made) => canvas.toBlob(made, type, 0.9))], file.name);
  };

  document.addEventListener("change", async (event) => {
    const input = event.target;
    const [file] = input.files ?? [];
    if (event.shrunk || !(file?.size > Number(input.dataset.shrinksOver))) return;
    event.stopPropagation();
    const chosen = new DataTransfer();
    chosen.items.add(await smaller(file).catch(() => file)); // then the server says what is wrong with it
    input.files = chosen.files;
    input.dispatchEvent(Object.assign(new Event("change", { bubbles: true }), { shrunk: true }));
  }, true);
}
