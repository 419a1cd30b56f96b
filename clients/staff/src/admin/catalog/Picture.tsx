import { LinkOutlined, PictureOutlined, UploadOutlined } from "@ant-design/icons";
import { Button, Flex, Form, Upload } from "antd";
import { texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { useAction } from "../kit/actions";
import { ImageUploadDocument } from "./items.graphql";
import "./catalog.css";

const t = texts({
  picture: ["Picture", "图片"],
  upload: ["Upload", "上传"],
  remove: ["Remove", "移除"],
  outside: ["This picture's address is not https, so it is not shown here.", "图片地址不是 https，此处不显示。"],
});

export function Thumbnail({ url, size = 44, alt = "" }: { url?: string | null; size?: number; alt?: string }) {
  const style = { width: size, height: size, fontSize: size / 2.5 };
  // The page's policy allows pictures from this server, and from others over https.
  if (url && /^(\/(?![/\\])|https:\/\/)/i.test(url))
    return (
      <img
        className="thumbnail"
        style={style}
        src={url}
        alt={alt}
        loading="lazy"
        referrerPolicy="no-referrer"
        draggable={false}
      />
    );
  return (
    <span className="thumbnail" style={style} title={url ? t.outside : undefined}>
      {url ? <LinkOutlined aria-hidden /> : <PictureOutlined aria-hidden />}
    </span>
  );
}

function PictureInput({ value, onChange }: { value?: string | null; onChange?(url: string | null): void }) {
  const { run, busy } = useAction();
  async function upload(file: File): Promise<void> {
    const image = (await run(() => mutate(ImageUploadDocument, { file })))?.image;
    if (image) onChange?.(image.url);
  }
  return (
    <Flex vertical gap={8}>
      <Thumbnail url={value} size={168} alt={t.picture} />
      <Flex gap={4}>
        <Upload
          accept="image/jpeg,image/png,image/webp"
          showUploadList={false}
          beforeUpload={(file) => {
            void upload(file);
            return Upload.LIST_IGNORE;
          }}
        >
          <Button size="small" icon={<UploadOutlined aria-hidden />} loading={busy}>
            {t.upload}
          </Button>
        </Upload>
        {value && (
          <Button size="small" type="text" onClick={() => onChange?.(null)}>
            {t.remove}
          </Button>
        )}
      </Flex>
    </Flex>
  );
}

export function PictureField() {
  return (
    <Form.Item name="imageUrl" label={t.picture}>
      <PictureInput />
    </Form.Item>
  );
}
